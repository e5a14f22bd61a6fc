import { Command } from 'commander';
import { issuePasswordReset, resetTotp } from '../features/accounts/index.js';
import { withContext } from './with-context.js';

export function memberCommand(): Command {
  const member = new Command('member').description('Help someone who is locked out of the console');
  member
    .command('reset-password')
    .description('Print a link with which they choose a new password')
    .argument('<EMAIL>', "the account's address")
    .action(async (email: string) => {
      const link = await withContext((context) => issuePasswordReset(context, email));
      console.error(`Give this link to ${email}. It works once, within 24 hours.`);
      console.log(link);
    });
  member
    .command('reset-totp')
    .description('Turn their two-step verification off, and end their sessions')
    .argument('<EMAIL>', "the account's address")
    .action(async (email: string) => {
      const wasOn = await withContext((context) => resetTotp(context, email));
      console.log(
        wasOn ? `${email} can now log in with the password alone.` : `${email} has no two-step verification.`,
      );
    });
  return member;
}
