import { createAuthority, type SigningIdentity } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { cacheFor } from './cache.js';

type Make = () => Promise<SigningIdentity>;

const identities = cacheFor<SigningIdentity>();

async function findOrCreate(context: Context, name: string, make: Make): Promise<SigningIdentity> {
  const { db, secrets } = context;
  const row = await db.query.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst();
  if (row) return JSON.parse(secrets.decrypt(row.value));
  const value = secrets.encrypt(JSON.stringify(await make()));
  // Replicas may each make one. The first to be stored is the one that all of them read back.
  await db.query
    .insertInto('installation')
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return findOrCreate(context, name, make);
}

/** An identity of the whole installation, made on first use and kept under `name`. */
export function keptIdentity(context: Context, name: string, make: Make): Promise<SigningIdentity> {
  return identities(context, name, name, () => findOrCreate(context, name, make));
}

export function installationAuthority(context: Context): Promise<SigningIdentity> {
  return keptIdentity(context, 'certificate_authority', () => createAuthority(context.clock.now()));
}

export async function authorityCertificatePem(context: Context): Promise<string> {
  return (await installationAuthority(context)).chain.join('');
}
