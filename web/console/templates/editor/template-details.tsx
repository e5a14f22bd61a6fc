import { TextField } from '../../../ui/fields';
import type { DetailsForm } from '../../editor/details-step';
import { api } from '../../kit/api';
import { useTemplateText } from '../messages';
import type { Template } from '../types';
import { useText } from './messages';

export function useTemplateDetails(): DetailsForm<Template, 'name' | 'title' | 'deadlineDays'> {
  const t = useText();
  const words = useTemplateText();
  const braced = { variable: `{{${t('details.variable')}}}`, slot: `{{${t('details.slot')}}}` };
  return {
    heading: t('details.heading'),
    intro: t('details.intro'),
    read: (template) => ({
      name: template?.name ?? '',
      title: template?.title ?? '',
      deadlineDays: String(template?.deadlineDays ?? ''),
    }),
    send({ name, title, deadlineDays }, common, base) {
      const body = {
        ...common,
        name,
        title: title.trim() || null,
        deadlineDays: deadlineDays ? Number(deadlineDays) : null,
      };
      if (!base) return api('POST /templates', { body });
      return api('PUT /templates/:id/details', { params: { id: base.id }, version: base.version, body });
    },
    naming: (bind, isNew) => (
      <>
        <TextField
          autoFocus={isNew}
          autoComplete="off"
          label={words('name')}
          placeholder={t('details.nameExample')}
          {...bind('name')}
        />
        <TextField
          optional
          autoComplete="off"
          label={t('details.title')}
          placeholder={t('details.titleExample', braced)}
          hint={t('details.titleHint')}
          {...bind('title')}
        />
      </>
    ),
    deadline: (bind, hint) => (
      <TextField type="number" min={1} label={t('details.days')} hint={hint} {...bind('deadlineDays')} />
    ),
  };
}
