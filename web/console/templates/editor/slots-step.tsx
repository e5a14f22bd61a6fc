import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { v4 } from 'uuid';
import { LIMITS } from '../../../../src/domain/limits';
import { Button } from '../../../ui/button';
import { Column, Frame } from '../../editor/frame';
import { useText as useEditorText } from '../../editor/messages';
import { OrphanedFields } from '../../editor/orphaned-fields';
import { CardList } from '../../editor/signer-form/card-list';
import { OrderChoice } from '../../editor/signers-step';
import { useTypedStep } from '../../editor/typed-step';
import { api } from '../../kit/api';
import { useFieldError } from '../../kit/refusal';
import { type StepProps, templates } from './kind';
import { useText } from './messages';
import { SlotCard } from './slot-card';
import { bodyOf, type EditedSlot, filledSlots, newSlot, slotsOf } from './slots';

export function SlotsStep({ template, choices }: StepProps): ReactNode {
  const t = useText();
  const editor = useEditorText();
  const part = useTypedStep(templates, template, 'signers', slotsOf, (slots, base) =>
    api('PUT /templates/:id/slots', { params: { id: base.id }, version: base.version, body: bodyOf(slots, base) }),
  );
  const errorIn = useFieldError(part.error);
  const { list, signingOrder } = part.value;
  const filled = filledSlots(list, template);
  const setList = (change: (list: EditedSlot[]) => EditedSlot[]): void =>
    part.set((slots) => ({ ...slots, list: change(slots.list) }));
  const notice = <OrphanedFields kind={templates} subject={template} staying={filled.map(({ key }) => key)} />;
  return (
    <Frame notice={notice} step="signers" saving={part} marked={/^slots\[/}>
      <Column step="signers" heading={t('slots.heading')} intro={t('slots.intro')}>
        <CardList
          list={list}
          signingOrder={signingOrder}
          choices={choices}
          paramOf={(slot) => `slots[${filled.indexOf(slot)}]`}
          errorIn={errorIn}
          setList={setList}
          changed={(slot, changes) => ({ ...slot, ...changes })}
        >
          {(card) => <SlotCard {...card} stored={template.slots.find(({ id }) => id === card.entry.key)} />}
        </CardList>
        {list.length < LIMITS.signers && (
          <Button variant="secondary" icon={Plus} onClick={() => setList((all) => [...all, newSlot(v4())])}>
            {editor('signers.add')}
          </Button>
        )}
        {list.length > 1 && (
          <div className="card mt-4 p-5 sm:px-6">
            <OrderChoice part={part} />
          </div>
        )}
      </Column>
    </Frame>
  );
}
