import { Link, useNavigate } from '@tanstack/react-router';
import { Download, FileUp, LayoutTemplate } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, buttonClasses } from '../../ui/button';
import { FileButton } from '../../ui/file-button';
import { useLocale } from '../../ui/i18n';
import { api, apiUrl } from '../kit/api';
import { pageOf, useFilters } from '../kit/filters';
import { Page, Section } from '../kit/page';
import { useAction, useApi } from '../kit/queries';
import { EmptyState, Loaded } from '../kit/states';
import { PagedTable } from '../kit/table';
import { useText } from './messages';
import { BulkRefusal, SPREADSHEET_TYPES, spreadsheetForm } from './parts';
import { useStartText } from './start-messages';

export function NewBulkPage(): ReactNode {
  const t = useStartText();
  const common = useText();
  const [{ template }] = useFilters<'template'>();
  return (
    <Page
      narrow
      title={t('new.title')}
      description={t(template ? 'new.lead' : 'new.choose')}
      back={{ to: '/bulk', label: common('title') }}
    >
      {template ? <SpreadsheetStep templateId={template} /> : <TemplateStep />}
    </Page>
  );
}

function TemplateStep(): ReactNode {
  const t = useStartText();
  const [filters] = useFilters();
  const toTemplates = (
    <Link to="/templates" className={buttonClasses()}>
      {t('new.toTemplates')}
    </Link>
  );
  return (
    <PagedTable
      label={t('new.templates')}
      from={useApi('GET /templates', { query: { page: pageOf(filters) } })}
      columns={[
        {
          header: t('new.template'),
          className: 'font-medium',
          cell: ({ id, name }) => (
            <Link to="/bulk/new" search={{ template: id }} className="after:absolute after:inset-0">
              {name}
            </Link>
          ),
        },
      ]}
      empty={
        <EmptyState icon={LayoutTemplate} title={t('new.noTemplates')} action={toTemplates}>
          {t('new.noTemplatesBody')}
        </EmptyState>
      }
    />
  );
}

function SpreadsheetStep({ templateId }: { templateId: string }): ReactNode {
  const t = useStartText();
  const locale = useLocale();
  const navigate = useNavigate();
  const params = { id: templateId };
  const upload = useAction(
    async (file: File) => api('POST /templates/:id/bulk-sends', { params, upload: spreadsheetForm(file) }),
    {
      refresh: false,
      onDone: ({ id }) => navigate({ to: '/bulk/$id', params: { id }, replace: true }),
    },
  );
  const change = (
    <Button variant="secondary" size="sm" onClick={() => navigate({ to: '/bulk/new' })}>
      {t('new.change')}
    </Button>
  );
  return (
    <Loaded from={useApi('GET /templates/:id', { params })}>
      {({ name }) => (
        <>
          <Section title={t('new.template')} description={name} actions={change} />
          <Section title={t('new.spreadsheet')} description={t('new.spreadsheetHint')}>
            <div className="space-y-4">
              <BulkRefusal error={upload.error} />
              <div className="flex flex-wrap gap-2">
                <FileButton icon={FileUp} accept={SPREADSHEET_TYPES} busy={upload.busy} onFile={upload.run}>
                  {t('new.upload')}
                </FileButton>
                <a
                  download
                  href={apiUrl('GET /templates/:id/blank-sheet', { params, query: { locale } })}
                  className={buttonClasses({ variant: 'ghost' })}
                >
                  <Download aria-hidden className="size-[1.15em]" />
                  {t('new.blank')}
                </a>
              </div>
            </div>
          </Section>
        </>
      )}
    </Loaded>
  );
}
