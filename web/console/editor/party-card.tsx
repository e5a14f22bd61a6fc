import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { goesByPhone } from '../../../src/domain/envelopes/channels';
import { ASSURANCE_LEVELS } from '../../../src/domain/envelopes/envelope';
import { Badge } from '../../ui/badge';
import { Checkbox, FieldError, Select, TextField } from '../../ui/fields';
import { AddressField, ChannelField } from '../envelopes/contact-fields';
import { ContactFields, ProofFields } from '../envelopes/identity-fields';
import { useEnvelopeText } from '../envelopes/messages';
import { KeptOption, Options } from '../envelopes/options';
import { SamePersonField } from '../envelopes/renaming';
import { SignerDot } from '../envelopes/signer-dot';
import type { Choices, Signer } from '../envelopes/types';
import { useText } from './messages';
import type { Party } from './parties';

interface PartyCardProps {
  party: Party & { samePerson: boolean };
  index: number;
  stored: Signer | undefined;
  /** Null unless they sign in sequence. */
  turn: number | null;
  choices: Choices;
  /** With no param, the refusal of the signer as a whole. */
  errorIn: (param: string) => string | null;
  onChange: (changes: Partial<Party>) => void;
  /** The buttons in its corner. */
  children: ReactNode;
}

export function PartyCard({
  party,
  index,
  stored,
  turn,
  choices,
  errorIn,
  onChange,
  children,
}: PartyCardProps): ReactNode {
  const t = useText();
  const words = useEnvelopeText();
  // With only e-mail to send by, the choice of a channel is not worth a place in front.
  const hasPhoneChannel = choices.channels.length > 0;
  const [expanded, setExpanded] = useState(
    Boolean(party.attachmentGroupId) || (!hasPhoneChannel && party.channel !== 'email'),
  );
  const heading = t('signers.signer', { number: index + 1 });
  const identity = { identity: party, onChange, errorIn };
  const channel = <ChannelField {...identity} setUp={choices.channels} />;
  const proof = <ProofFields {...identity} stored={party.samePerson ? stored : undefined} level={party.level} />;
  const levels = ASSURANCE_LEVELS.filter(
    (one) => one !== 'qualified' || choices.qualifiedSignatures || one === party.level,
  );
  const faultWithin = [
    goesByPhone(party.channel) ? 'email' : 'phone',
    'attachment_group_id',
    'redirect_url',
    'redirectUrl',
    'document_number',
    'birthDate',
  ].some(errorIn);
  if (faultWithin && !expanded) setExpanded(true);
  const bind = (
    name: 'redirectUrl' | 'roleId' | 'level' | 'attachmentGroupId' | 'locale',
    param: string = name,
  ): object => ({
    value: party[name],
    error: errorIn(param),
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  return (
    <section aria-label={heading} className="card px-5 pt-3 pb-4 sm:px-6">
      <div className="mb-3 flex items-center gap-2.5">
        <SignerDot small index={index} name={party.name} />
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2.5">
          <h2 className="text-[0.9375rem]">{heading}</h2>
          {turn && <Badge>{t('signers.turn', { turn })}</Badge>}
        </div>
        {children}
      </div>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <ContactFields {...identity}>{hasPhoneChannel && channel}</ContactFields>
        {stored && (
          <SamePersonField
            {...identity}
            signer={stored}
            samePerson={party.samePerson}
            className="text-sm sm:col-span-2"
          />
        )}
        <Select label={t('signers.role')} {...bind('roleId', 'role_id')}>
          <option value="">{t('signers.noRole')}</option>
          <KeptOption id={party.roleId} name={t('signers.archived')} among={choices.roles} />
          <Options entries={choices.roles} />
        </Select>
        <Select label={t('signers.level')} hint={t(`signers.levelHint.${party.level}`)} {...bind('level')}>
          {levels.map((level) => (
            <option key={level} value={level}>
              {words(`level.${level}`)}
            </option>
          ))}
        </Select>
        {party.level !== 'simple' && proof}
      </div>
      {errorIn('') && <FieldError>{errorIn('')}</FieldError>}
      <button
        type="button"
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
        className="group mt-2 flex min-h-8 items-center gap-1 rounded-sm text-sm font-medium text-accent"
      >
        {t('signers.more')}
        <ChevronDown aria-hidden className="size-4 group-aria-expanded:rotate-180" />
      </button>
      {expanded && (
        <div className="mt-2 mb-2 grid grid-cols-1 gap-4 sm:grid-cols-2">
          <Select label={t('signers.attachments')} {...bind('attachmentGroupId', 'attachment_group_id')}>
            <option value="">{t('signers.noAttachments')}</option>
            <KeptOption id={party.attachmentGroupId} name={t('signers.archived')} among={choices.attachmentGroups} />
            <Options entries={choices.attachmentGroups} />
          </Select>
          <Select label={t('signers.language')} {...bind('locale')}>
            <option value="">{t('signers.defaultLanguage')}</option>
            <option value="pt-BR">Português</option>
            <option value="en">English</option>
          </Select>
          {(choices.embedOrigins.length > 0 || party.redirectUrl) && (
            <TextField
              optional
              type="url"
              autoComplete="off"
              label={t('signers.redirect')}
              hint={t('signers.redirectHint', { origin: choices.embedOrigins[0] ?? 'https://' })}
              {...bind('redirectUrl')}
              error={errorIn('redirect_url') ?? errorIn('redirectUrl')}
            />
          )}
          {party.level === 'simple' && proof}
          <AddressField spare {...identity} />
          {!hasPhoneChannel && channel}
        </div>
      )}
      {turn && index > 0 && (
        <Checkbox
          className="mt-2 border-t border-line pt-4 text-sm/6"
          label={t('signers.withPrevious')}
          checked={party.withPrevious}
          onChange={({ target }) => onChange({ withPrevious: target.checked })}
        />
      )}
    </section>
  );
}
