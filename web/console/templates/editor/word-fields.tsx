import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/fields';
import { Column, Frame } from '../../editor/frame';
import { Preview } from '../preview';
import type { Template } from '../types';
import { useWordText } from '../word-messages';
import { templates } from './kind';
import { useText } from './messages';

/** The fields step where every file is a Word template, whose pages change with each filling. */
export function WordFields({ template }: { template: Template }): ReactNode {
  const t = useText();
  const word = useWordText();
  const initials = templates.useDraftPart(
    template,
    ({ initialsOnEveryPage }) => initialsOnEveryPage,
    (initialsOnEveryPage, base) =>
      templates.saveLayout({ items: [], options: { initialsOnEveryPage, hidesTags: false } }, base),
  );
  const signers = template.slots.map(({ name }) => ({ slot: name }));
  return (
    <Frame step="fields" saving={initials}>
      <Column step="fields" heading={t('layout.heading')} intro={word(template.hasWordTags ? 'fields' : 'grid')}>
        <Checkbox
          label={word('initials')}
          checked={initials.value}
          onChange={({ target: { checked } }) => {
            initials.set(() => checked);
            void initials.save();
          }}
        />
        <div className="flex h-[70dvh] flex-col">
          <Preview template={template} isFilled={() => true} textOf={() => ''} typed={{ signers, variables: {} }} />
        </div>
      </Column>
    </Frame>
  );
}
