import type { ComponentProps, ReactNode } from 'react';
import { type Contact, goesByPhone, phoneText } from '../../../src/domain/envelopes/channels';
import { type Assurance, dataNeeded } from '../../../src/domain/envelopes/parties';
import { WITHHELD } from '../../../src/domain/input/withheld';
import { TextField } from '../../ui/fields';
import { MaskedField } from '../../ui/masked-field';
import { maskCpf, maskDate } from '../../ui/masks';
import { AddressField, type TypedContact } from './contact-fields';
import { useEnvelopeText } from './messages';
import type { Signer } from './types';

/** The server never gives a CPF or birth date back, so blank keeps the one that it has, and null removes it. */
export interface TypedIdentity extends TypedContact {
  name: string;
  cpf: string | null;
  birthDate: string | null;
}

export type Person = Pick<Signer, 'name'> & Partial<Contact>;

export function identityOf({ name, channel = 'email', email, phone }: Person): TypedIdentity {
  return { name, channel, email: email ?? '', phone: phoneText(phone ?? ''), cpf: '', birthDate: '' };
}

export function identityBody(
  identity: TypedIdentity,
): Contact & Pick<TypedIdentity, 'name'> & Partial<Pick<TypedIdentity, 'cpf' | 'birthDate'>> {
  const { name, channel, cpf, birthDate } = identity;
  const email = goesByPhone(channel) ? identity.email.trim() || null : identity.email;
  return {
    name,
    channel,
    email,
    phone: identity.phone.trim() || null,
    cpf: cpf === '' ? undefined : cpf,
    birthDate: birthDate === '' ? undefined : birthDate,
  };
}

export function maskedCpf(lastFour: string): string {
  return `•••.•••.•${lastFour.slice(0, 2)}-${lastFour.slice(2)}`;
}

interface IdentityProps {
  identity: TypedIdentity;
  onChange: (changes: Partial<TypedIdentity>) => void;
  errorIn: (param: string) => string | null;
}

/** `children` come between the name and the address. */
export function ContactFields({
  identity,
  onChange,
  errorIn,
  children,
}: IdentityProps & { children?: ReactNode }): ReactNode {
  const t = useEnvelopeText();
  return (
    <>
      <TextField
        name="name"
        autoComplete="off"
        label={t('identity.name')}
        value={identity.name}
        error={errorIn('name')}
        onChange={({ target }) => onChange({ name: target.value })}
      />
      {children}
      <AddressField identity={identity} onChange={onChange} errorIn={errorIn} />
    </>
  );
}

type Proof = Pick<TypedIdentity, 'cpf' | 'birthDate'>;

interface ProofProps extends Pick<IdentityProps, 'errorIn'> {
  identity: Proof;
  onChange: (changes: Partial<Proof>) => void;
  stored: Pick<Signer, 'cpfLastFour' | 'hasBirthDate'> | undefined;
  /** Whatever the level. */
  needsCpf?: boolean;
  asked: Assurance;
}

export function ProofFields({ identity, onChange, errorIn, stored, asked, needsCpf }: ProofProps): ReactNode {
  const t = useEnvelopeText();
  const needed = dataNeeded(asked);
  return (
    <>
      <HiddenValueField
        label={t('identity.cpf')}
        mask={maskCpf}
        optional={!needed.includes('document_number') && !needsCpf}
        value={identity.cpf}
        kept={stored?.cpfLastFour ? maskedCpf(stored.cpfLastFour) : null}
        placeholder="000.000.000-00"
        error={errorIn('document_number') ?? errorIn('cpf')}
        onChange={(cpf) => onChange({ cpf })}
      />
      <HiddenValueField
        label={t('identity.birthDate')}
        mask={maskDate}
        optional={!needed.includes('birth_date')}
        value={identity.birthDate}
        kept={stored?.hasBirthDate ? '••/••/••••' : null}
        placeholder={t('identity.dateFormat')}
        error={errorIn('birthDate')}
        onChange={(birthDate) => onChange({ birthDate })}
      />
    </>
  );
}

interface HiddenValueProps extends Omit<ComponentProps<typeof MaskedField>, 'value' | 'onChange'> {
  value: string | null;
  /** What stands for the value that the server holds. */
  kept: string | null;
  onChange: (value: string | null) => void;
}

function HiddenValueField({ value, kept, placeholder, ...field }: HiddenValueProps): ReactNode {
  const t = useEnvelopeText();
  const withheld = value?.startsWith(WITHHELD);
  const keeping = withheld || (kept !== null && value === '');
  const hint = keeping && (
    <>
      {t(withheld ? 'identity.withheld' : 'identity.kept')}{' '}
      {field.optional && (
        <button type="button" className="link" onClick={() => field.onChange(null)}>
          {t('identity.remove')}
        </button>
      )}
    </>
  );
  const hidden = withheld ? placeholder?.replace(/\w/g, '•') : kept;
  return (
    <MaskedField
      {...field}
      value={withheld ? '' : (value ?? '')}
      placeholder={(keeping && hidden) || placeholder}
      hint={hint}
    />
  );
}
