import type { ReactNode } from 'react';
import { goesByPhone } from '../../../src/domain/envelopes/channels';
import { AddressField } from '../envelopes/contact-fields';
import { ContactFields, ProofFields } from '../envelopes/identity-fields';
import { SamePersonField } from '../envelopes/renaming';
import type { Signer } from '../envelopes/types';
import type { Party } from './parties';
import { type CardProps, SignerCard } from './signer-form/signer-card';

export function PartyCard({ stored, ...card }: CardProps<Party> & { stored: Signer | undefined }): ReactNode {
  const { entry: party, onChange, errorIn } = card;
  const identity = { identity: party, onChange, errorIn };
  const samePerson = party.samePerson ?? true;
  return (
    <SignerCard
      {...card}
      who={(settings) => (
        <>
          <ContactFields {...identity}>{settings}</ContactFields>
          {stored && (
            <SamePersonField {...identity} signer={stored} samePerson={samePerson} className="text-sm sm:col-span-2" />
          )}
        </>
      )}
      proof={<ProofFields {...identity} stored={samePerson ? stored : undefined} asked={party} />}
      spare={<AddressField spare {...identity} />}
      foldedParams={[goesByPhone(party.channel) ? 'email' : 'phone', 'document_number', 'birthDate']}
    />
  );
}
