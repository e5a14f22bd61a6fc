import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '../../../../src/domain/limits';
import { Button } from '../../../ui/button';
import { Column } from '../../editor/frame';
import { useText as useEditorText } from '../../editor/messages';
import { CardList } from '../../editor/signer-form/card-list';
import { OrderChoice } from '../../editor/signers-step';
import { api } from '../../kit/api';
import { useFieldError } from '../../kit/refusal';
import { type StepProps, TemplateFrame, templates } from './frame';
import { useText } from './messages';
import { SlotCard } from './slot-card';
import { bodyOf, type EditedSlot, filledSlots, newSlot, slotsOf } from './slots';

let lastKey = 0;

export function SlotsStep({ template, choices }: StepProps): ReactNode {
  const t = useText();
  const editor = useEditorText();
  const part = templates.useDraftPart(template, slotsOf, (slots, base) =>
    api('PUT /templates/:id/slots', { params: { id: base.id }, version: base.version, body: bodyOf(slots, base) }),
  );
  const errorIn = useFieldError(part.error);
  const { list, signingOrder } = part.value;
  const filled = filledSlots(list, template);
  const setList = (change: (list: EditedSlot[]) => EditedSlot[]): void =>
    part.set((slots) => ({ ...slots, list: change(slots.list) }));
  return (
    <TemplateFrame template={template} step="signers" saving={part} marked={/^slots\[/}>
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
          <Button
            variant="secondary"
            icon={Plus}
            onClick={() => setList((all) => [...all, newSlot(`new ${++lastKey}`)])}
          >
            {editor('signers.add')}
          </Button>
        )}
        {list.length > 1 && (
          <div className="card mt-4 p-5 sm:px-6">
            <OrderChoice part={part} />
          </div>
        )}
      </Column>
    </TemplateFrame>
  );
}
