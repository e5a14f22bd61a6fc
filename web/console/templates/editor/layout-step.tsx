import { FileUp, TextCursorInput, UsersRound } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { FONT_SIZES } from '../../../../src/domain/templates/variable-boxes';
import { Button } from '../../../ui/button';
import { classes } from '../../../ui/classes';
import { PdfViewer } from '../../../ui/pdf/pdf-viewer';
import type { PageSize } from '../../../ui/pdf/use-pdf';
import { MarginInitials, useDefaultPlaces } from '../../editor/fields/default-places';
import { FieldBox, KEYS_HINT_ID, MovableBox } from '../../editor/fields/field-box';
import { FieldSettings } from '../../editor/fields/field-settings';
import { centredOn, clearOf, neighbourOf, type Spot } from '../../editor/fields/geometry';
import { useText as useFieldText } from '../../editor/fields/messages';
import { Palette, PaletteButton, SignerPicker } from '../../editor/fields/palette';
import { spotInView } from '../../editor/fields/pointer';
import { Shortcuts } from '../../editor/fields/shortcuts';
import { onOtherPages, pinnedPagesOf } from '../../editor/fields/workbench';
import { StepHeading, useGoToStep } from '../../editor/frame';
import { useText as useEditorText } from '../../editor/messages';
import { FieldOutlines } from '../../envelopes/field-face';
import { FileTabs, pagesBefore } from '../../envelopes/file-tabs';
import type { Field } from '../../envelopes/types';
import { api, apiUrl } from '../../kit/api';
import { EmptyState } from '../../kit/states';
import { toast } from '../../kit/toast';
import { BoxFace, useBoxName, VARIABLE_COLOUR } from '../box-face';
import type { Template } from '../types';
import { BoxSettings } from './box-settings';
import { type StepProps, TemplateFrame } from './frame';
import { useText } from './messages';
import { type Item, isBox, isField, type LayoutDraft, useLayout } from './use-layout';

interface Props {
  template: Template;
  layout: LayoutDraft;
}

export function LayoutStep({ template }: StepProps): ReactNode {
  const t = useText();
  const fieldText = useFieldText();
  const editor = useEditorText();
  const goTo = useGoToStep(template, 'templates');
  const layout = useLayout(template);
  const lacking = template.files.length === 0 ? 'files' : template.slots.length === 0 && 'signers';
  return (
    <TemplateFrame template={template} step="fields" saving={layout}>
      <StepHeading className="sr-only">{t('layout.heading')}</StepHeading>
      {lacking ? (
        <EmptyState
          icon={lacking === 'files' ? FileUp : UsersRound}
          title={lacking === 'files' && template.ownFiles ? t('ownFiles.noStandIn') : fieldText(`notYet.${lacking}`)}
          action={
            <Button variant="secondary" onClick={() => goTo(lacking)}>
              {fieldText('notYet.go', { step: editor(`step.${lacking}`) })}
            </Button>
          }
        />
      ) : (
        <Workbench {...{ template, layout }} />
      )}
    </TemplateFrame>
  );
}

function Workbench({ template, layout }: Props): ReactNode {
  const t = useText();
  const { id, files, slots } = template;
  const nameOf = useBoxName(slots);
  const viewer = useRef<HTMLDivElement>(null);
  const [slotId, pickSlot] = useState('');
  const [chosenFile, chooseFile] = useState(0);
  const items = layout.items;
  const fields = items.filter(isField);
  const enabled = fields.length === 0 || layout.options.initialsOnEveryPage;
  const taken = items.filter(isBox);
  const { grid, margin } = useDefaultPlaces({ of: 'templates', id, files, signers: slots, enabled, taken });
  const selected = items[layout.selected ?? -1];
  // The view follows the selection into another file.
  const holder = selected && files.findIndex((_, index) => selected.page <= pagesBefore(files, index + 1));
  if (holder !== undefined && holder !== chosenFile) chooseFile(holder);
  const slot = slots.find((one) => one.id === slotId) ?? slots[0];
  const file = files[chosenFile] ?? files[0];
  if (!slot || !file) return null;
  const before = pagesBefore(files, files.indexOf(file));
  const onlySignatures = slots.some(({ level }) => level === 'qualified');

  function add(parts: Omit<Field, Placing> | Omit<Template['boxes'][number], Placing>, dropped?: Spot): void {
    const spot = dropped ?? (viewer.current && spotInView(viewer.current));
    if (!spot) return;
    const item = {
      ...centredOn({ ...spot, page: before + spot.page }, 'type' in parts ? parts.type : 'text'),
      ...parts,
    };
    layout.add([dropped ? item : clearOf(item, items)]);
  }

  function addVariable(dropped?: Spot): void {
    const boxes = items.filter(isBox);
    let number = 1;
    while (boxes.some(({ name }) => name === t('layout.defaultName', { number }))) number++;
    const look = { fontSize: boxes.at(-1)?.fontSize ?? FONT_SIZES.usual, bold: false, align: 'left' } as const;
    add({ name: t('layout.defaultName', { number }), required: true, slotId: null, detail: null, ...look }, dropped);
  }

  function remove(index: number): void {
    layout.remove(index);
    viewer.current?.querySelector('section')?.focus();
  }

  function boxFor(item: Item, index: number): ReactNode {
    const moving = {
      pagesBefore: before,
      pages: pagesBefore(files, files.length),
      selected: index === layout.selected,
      onSelect: () => layout.select(index),
      onChange: (changed: Item) => layout.change(index, changed),
      onRemove: () => remove(index),
    };
    if (isField(item)) return <FieldBox key={index} field={item} signers={slots} {...moving} />;
    const label = t('layout.box', { name: nameOf(item), page: item.page });
    return (
      <MovableBox key={index} field={item} label={label} colour={VARIABLE_COLOUR} {...moving}>
        <BoxFace template={template} box={item}>
          {nameOf(item)}
        </BoxFace>
      </MovableBox>
    );
  }

  const overlay = (page: number, size: PageSize): ReactNode => (
    <>
      {layout.options.initialsOnEveryPage && <MarginInitials signers={slots} size={size} margin={margin} />}
      {fields.length === 0 && <FieldOutlines fields={grid} signers={slots} page={before + page} />}
      {items.map((item, index) => item.page === before + page && boxFor(item, index))}
    </>
  );

  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <div className="shrink-0 space-y-2 border-line bg-white p-2 max-lg:border-b lg:w-68 lg:space-y-6 lg:overflow-y-auto lg:border-r lg:p-4">
        <section aria-label={t('layout.printed')} style={VARIABLE_COLOUR} className="grid max-lg:*:flex-row!">
          <h2 className="eyebrow mb-2 max-lg:sr-only">{t('layout.printed')}</h2>
          <PaletteButton icon={TextCursorInput} name={t('layout.variable')} onAdd={addVariable}>
            <TextCursorInput aria-hidden className="absolute inset-0 m-auto size-4" />
          </PaletteButton>
          <p className="mt-2.5 text-xs text-muted max-lg:hidden">{t('layout.variableHint')}</p>
        </section>
        <SignerPicker signers={slots} fields={fields} current={slot} onPick={pickSlot} />
        <Palette
          signer={slot}
          signerIndex={slots.indexOf(slot)}
          onlySignatures={onlySignatures}
          onAdd={(type, spot) => add({ type, signerId: slot.id, required: true, label: null }, spot)}
        />
        <Shortcuts
          {...{ signers: slots, current: slot, onlySignatures, fields, options: layout.options }}
          findText={(text) => api('POST /templates/:id/text-search', { params: { id }, body: { text } })}
          findTags={() => api('POST /templates/:id/tag-search', { params: { id } })}
          onAdd={layout.add}
          onOptions={layout.setOptions}
        />
      </div>
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <FileTabs
          files={files}
          current={files.indexOf(file)}
          onChoose={(index) => {
            layout.select(null);
            chooseFile(index);
          }}
        />
        <div ref={viewer} className="min-h-0 flex-1 select-none">
          <PdfViewer
            className="h-full"
            url={apiUrl('GET /templates/:id/files/:fileId', { params: { id, fileId: file.id } })}
            overlay={overlay}
            pinnedPages={pinnedPagesOf(items, selected, before)}
          />
        </div>
      </div>
      <Inspector {...{ template, layout, grid }} onRemove={remove} />
    </div>
  );
}

type Placing = 'page' | 'x' | 'y' | 'width' | 'height';

function Inspector({
  template,
  layout,
  grid,
  onRemove,
}: Props & { grid: Field[]; onRemove: (index: number) => void }): ReactNode {
  const t = useFieldText();
  const { files, slots } = template;
  const index = layout.selected ?? -1;
  const item = layout.items[index];
  const fields = layout.items.filter(isField);
  const pages = pagesBefore(files, files.length);
  const acts = {
    onChange: (changed: Item) => layout.change(index, changed),
    onRemove: () => onRemove(index),
    onStep: (by: 1 | -1) => layout.select(neighbourOf(layout.items, index, by)),
    onDone: () => layout.select(null),
  };

  function repeat(model: Field): void {
    if (!layout.add(onOtherPages(model, fields, pages))) return;
    layout.select(index);
    toast(t('repeated'));
  }

  return (
    <div
      className={classes(
        'flex shrink-0 flex-col gap-6 overflow-y-auto border-line bg-white px-4 py-3 max-lg:max-h-40 max-lg:border-t lg:w-72 lg:border-l lg:py-4',
        !item && 'max-lg:hidden',
      )}
    >
      {item && isBox(item) && <BoxSettings key={index} template={template} field={item} {...acts} />}
      {item && isField(item) && (
        <FieldSettings
          key={index}
          field={item}
          signers={slots}
          onRepeat={pages > 1 ? () => repeat(item) : undefined}
          {...acts}
        />
      )}
      {!item && <p className="text-sm text-muted">{t(fields.length === 0 ? 'grid.body' : 'pick')}</p>}
      {!item && fields.length === 0 && layout.items.length > 0 && (
        <p className="text-sm text-muted">{t('grid.mayMove')}</p>
      )}
      {!item && fields.length === 0 && (
        <Button variant="secondary" size="sm" disabled={grid.length === 0} onClick={() => layout.add(grid)}>
          {t('grid.adopt')}
        </Button>
      )}
      <p id={KEYS_HINT_ID} hidden={!item} className="mt-auto text-xs/relaxed text-muted max-lg:hidden">
        {t('keys')}
      </p>
    </div>
  );
}
