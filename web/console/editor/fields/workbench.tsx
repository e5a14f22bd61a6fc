import { type ReactNode, useRef, useState } from 'react';
import type { Place } from '../../../../src/domain/fields/fields';
import { hasQualifiedSigner } from '../../../../src/domain/signing/qualified';
import { Button } from '../../../ui/button';
import { classes } from '../../../ui/classes';
import { PdfViewer } from '../../../ui/pdf/pdf-viewer';
import { FieldOutlines } from '../../envelopes/field-face';
import { FileTabs, pagesBefore } from '../../envelopes/file-tabs';
import type { Envelope, Field } from '../../envelopes/types';
import { api, apiUrl } from '../../kit/api';
import { toast } from '../../kit/toast';
import { MarginInitials, useDefaultPlaces } from './default-places';
import { FieldBox, KEYS_HINT_ID } from './field-box';
import { FieldSettings } from './field-settings';
import { centredOn, clearOf, neighbourOf, type Spot } from './geometry';
import { useText } from './messages';
import { Palette, SignerPicker } from './palette';
import { spotInView } from './pointer';
import { Shortcuts } from './shortcuts';
import type { Fields } from './use-fields';

/** So many pages keep their fields within the keyboard's reach while far off screen. */
const PINNED_PAGES = 50;

interface Props {
  envelope: Envelope;
  fields: Fields;
}

export function pinnedPagesOf(placed: Place[], selected: Place | undefined, pagesBeforeFile: number): Set<number> {
  const used = [...new Set(placed.map(({ page }) => page - pagesBeforeFile))].filter((page) => page > 0);
  return new Set([...used.slice(0, PINNED_PAGES), ...(selected ? [selected.page - pagesBeforeFile] : [])]);
}

/** Copies of a field for the pages that lack one. */
export function onOtherPages(model: Field, fields: Field[], pages: number): Field[] {
  const twins = fields.filter((one) =>
    (['type', 'signerId', 'x', 'y'] as const).every((key) => one[key] === model[key]),
  );
  return Array.from({ length: pages }, (_, at) => ({ ...model, page: at + 1 })).filter(
    ({ page }) => !twins.some((one) => one.page === page),
  );
}

export function Workbench({ envelope, fields }: Props): ReactNode {
  const { id, files, signers } = envelope;
  const viewer = useRef<HTMLDivElement>(null);
  const [signerId, pickSigner] = useState('');
  const [chosenFile, chooseFile] = useState(0);
  const enabled = fields.value.length === 0 || fields.options.initialsOnEveryPage;
  const { grid, margin } = useDefaultPlaces({ of: 'envelopes', id, files, signers, enabled });
  const selected = fields.value[fields.selected ?? -1];
  // The view follows the selected field into another file.
  const holder = selected && files.findIndex((_, index) => selected.page <= pagesBefore(files, index + 1));
  if (holder !== undefined && holder !== chosenFile) chooseFile(holder);
  const signer = signers.find((one) => one.id === signerId) ?? signers[0];
  const file = files[chosenFile] ?? files[0];
  if (!signer || !file) return null;
  const before = pagesBefore(files, files.indexOf(file));

  const add = (type: Field['type'], dropped?: Spot): void => {
    const spot = dropped ?? (viewer.current && spotInView(viewer.current));
    if (!spot) return;
    const place = centredOn({ ...spot, page: before + spot.page }, type);
    const field = { ...place, type, signerId: signer.id, required: true, label: null };
    if (fields.add([dropped ? field : clearOf(field, fields.value)])) fields.select(fields.value.length);
  };

  function remove(index: number): void {
    fields.remove(index);
    viewer.current?.querySelector('section')?.focus();
  }

  const overlay = (page: number): ReactNode => {
    if (fields.value.length === 0) return <FieldOutlines fields={grid} signers={signers} page={before + page} />;
    return fields.value.map(
      (field, index) =>
        field.page === before + page && (
          <FieldBox
            key={index}
            {...{ field, signers, pagesBefore: before, pages: pagesBefore(files, files.length) }}
            selected={index === fields.selected}
            onSelect={() => fields.select(index)}
            onChange={(changed) => fields.change(index, changed)}
            onRemove={() => remove(index)}
          />
        ),
    );
  };

  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <div className="shrink-0 space-y-2 border-line bg-white p-2 max-lg:border-b lg:w-68 lg:space-y-6 lg:overflow-y-auto lg:border-r lg:p-4">
        <SignerPicker signers={signers} fields={fields.value} current={signer} onPick={pickSigner} />
        <Palette
          signer={signer}
          signerIndex={signers.indexOf(signer)}
          onlySignatures={hasQualifiedSigner(signers)}
          onAdd={add}
        />
        <Shortcuts
          signers={signers}
          current={signer}
          onlySignatures={hasQualifiedSigner(signers)}
          fields={fields.value}
          options={fields.options}
          findText={(text) => api('POST /envelopes/:id/text-search', { params: { id }, body: { text } })}
          findTags={() => api('POST /envelopes/:id/tag-search', { params: { id } })}
          onAdd={fields.add}
          onOptions={fields.setOptions}
        />
      </div>
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <FileTabs
          files={files}
          current={files.indexOf(file)}
          onChoose={(index) => {
            fields.select(null);
            chooseFile(index);
          }}
        />
        <div ref={viewer} className="min-h-0 flex-1 select-none">
          <PdfViewer
            className="h-full"
            url={apiUrl('GET /envelopes/:id/documents/:which', { params: { id, which: file.id } })}
            overlay={(page, size) => (
              <>
                {fields.options.initialsOnEveryPage && <MarginInitials {...{ signers, size, margin }} />}
                {overlay(page)}
              </>
            )}
            pinnedPages={pinnedPagesOf(fields.value, selected, before)}
          />
        </div>
      </div>
      <Inspector envelope={envelope} fields={fields} grid={grid} onRemove={remove} />
    </div>
  );
}

function Inspector({
  envelope,
  fields,
  grid,
  onRemove,
}: Props & { grid: Field[]; onRemove: (index: number) => void }): ReactNode {
  const t = useText();
  const index = fields.selected ?? -1;
  const field = fields.value[index];
  const pages = pagesBefore(envelope.files, envelope.files.length);

  function repeat(model: Field): void {
    if (fields.add(onOtherPages(model, fields.value, pages))) toast(t('repeated'));
  }

  return (
    <div
      className={classes(
        'flex shrink-0 flex-col gap-6 overflow-y-auto border-line bg-white px-4 py-3 max-lg:max-h-32 max-lg:border-t lg:w-68 lg:border-l lg:py-4',
        !field && fields.value.length > 0 && 'max-lg:hidden',
      )}
    >
      {field ? (
        <FieldSettings
          key={index}
          field={field}
          signers={envelope.signers}
          onChange={(changed) => fields.change(index, changed)}
          onRemove={() => onRemove(index)}
          onRepeat={pages > 1 ? () => repeat(field) : undefined}
          onStep={(by) => fields.select(neighbourOf(fields.value, index, by))}
          onDone={() => fields.select(null)}
        />
      ) : (
        <WholeDocument fields={fields} grid={grid} />
      )}
      <p id={KEYS_HINT_ID} hidden={!field} className="mt-auto text-xs/relaxed text-muted max-lg:hidden">
        {t('keys')}
      </p>
    </div>
  );
}

function WholeDocument({ fields, grid }: { fields: Fields; grid: Field[] }): ReactNode {
  const t = useText();
  const usesGrid = fields.value.length === 0;
  function adoptGrid(): void {
    if (fields.add(grid)) fields.select(0);
  }
  return (
    <div className="flex items-center gap-3 text-sm text-muted lg:flex-col lg:items-stretch">
      {usesGrid && <h2 className="-mb-1 text-base text-ink max-lg:sr-only">{t('grid.title')}</h2>}
      <p className="flex-1 max-lg:text-xs">{t(usesGrid ? 'grid.body' : 'pick')}</p>
      <Button
        variant="secondary"
        size="sm"
        className="max-lg:max-w-32"
        disabled={usesGrid && grid.length === 0}
        onClick={usesGrid ? adoptGrid : () => fields.set(() => [])}
      >
        {t(usesGrid ? 'grid.adopt' : 'grid.restore')}
      </Button>
    </div>
  );
}
