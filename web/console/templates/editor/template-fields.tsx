import { TextCursorInput } from 'lucide-react';
import type { ReactNode } from 'react';
import { asHeld } from '../../../../src/domain/envelopes/signer-settings';
import { hasCertificateSigner } from '../../../../src/domain/signing/qualified';
import { FONT_SIZES } from '../../../../src/domain/templates/variable-boxes';
import { MovableBox } from '../../editor/fields/field-box';
import { FieldsStep, NotYet } from '../../editor/fields/fields-step';
import { PaletteButton } from '../../editor/fields/palette';
import type { UnplacedBox, Variables } from '../../editor/fields/variables';
import { BoxFace, useBoxName, VARIABLE_COLOUR } from '../box-face';
import type { Box, Template } from '../types';
import { BoxSettings } from './box-settings';
import { templates } from './kind';
import { useText } from './messages';
import { WordFields } from './word-fields';

export function TemplateFields({ template }: { template: Template }): ReactNode {
  const t = useText();
  const { ownFiles, files, slots } = template;
  const variables = useVariables(template);
  if (files.length > 0 && slots.length > 0 && files.every(({ isWord }) => isWord))
    return <WordFields template={template} />;
  return (
    <FieldsStep
      kind={templates}
      subject={template}
      heading={t('layout.heading')}
      onlySignatures={hasCertificateSigner(slots.map(asHeld))}
      variables={variables}
      instead={ownFiles && files.length === 0 && <NotYet step="files" why={t('ownFiles.noStandIn')} />}
    />
  );
}

function useVariables(template: Template): Variables {
  const t = useText();
  const nameOf = useBoxName(template.slots);

  function nextAfter(boxes: Box[]): UnplacedBox {
    let number = 1;
    while (boxes.some(({ name }) => name === t('layout.defaultName', { number }))) number++;
    const look = { fontSize: boxes.at(-1)?.fontSize ?? FONT_SIZES.usual, bold: false, align: 'left' } as const;
    return { name: t('layout.defaultName', { number }), required: true, slotId: null, detail: null, ...look };
  }

  return {
    palette: (boxes, add) => (
      <section aria-label={t('layout.printed')} style={VARIABLE_COLOUR} className="grid max-lg:*:flex-row!">
        <h2 className="eyebrow mb-2 max-lg:sr-only">{t('layout.printed')}</h2>
        <PaletteButton icon={TextCursorInput} name={t('layout.variable')} onAdd={(spot) => add(nextAfter(boxes), spot)}>
          <TextCursorInput aria-hidden className="absolute inset-0 m-auto size-4" />
        </PaletteButton>
        <p className="mt-2.5 text-xs text-muted max-lg:hidden">{t('layout.variableHint')}</p>
      </section>
    ),
    box: (box, moving) => (
      <MovableBox
        field={box}
        label={t('layout.box', { name: nameOf(box), page: box.page })}
        colour={VARIABLE_COLOUR}
        {...moving}
      >
        <BoxFace template={template} box={box}>
          {nameOf(box)}
        </BoxFace>
      </MovableBox>
    ),
    settings: (box, acts) => <BoxSettings template={template} field={box} {...acts} />,
  };
}
