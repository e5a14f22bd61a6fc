import { Globe, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MOST_EMBED_ORIGINS, readOrigin } from '../../../../src/domain/access/embedding';
import { Button, IconButton } from '../../../ui/button';
import { TextField } from '../../../ui/fields';
import { api } from '../../kit/api';
import { CodeBlock } from '../../kit/code';
import { ConfirmDialog } from '../../kit/dialogs';
import { Page, Section } from '../../kit/page';
import { type Action, useAction, useApi } from '../../kit/queries';
import { RefusalAlert } from '../../kit/refusal';
import { useSession } from '../../kit/session';
import { Loaded } from '../../kit/states';
import { SubmitForm } from '../../kit/submit-form';
import { useText } from './messages';

interface Listing {
  embedOrigins: string[];
  version: number;
}

const snippetFor = (publicUrl: string): string => `<div id="signing" style="height: 80vh"></div>
<script src="${publicUrl}/embed.js"></script>
<script>
  Chancela.embed('#signing', {
    url: signingUrl,
    onSigned: () => console.log('signed'),
    onDeclined: () => console.log('declined'),
  });
</script>`;

export function EmbeddingPage(): ReactNode {
  const t = useText();
  const { publicUrl } = useSession().installation;
  return (
    <Page title={t('title')} description={t('lead')}>
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <Section title={t('sites')} description={t('sitesLead')}>
          <Loaded from={useApi('GET /workspace')}>{(workspace) => <Sites {...workspace} />}</Loaded>
        </Section>
        <Section title={t('how')} description={t('howLead')}>
          <CodeBlock title={t('snippet')} text={snippetFor(publicUrl)} />
        </Section>
      </div>
    </Page>
  );
}

function useSaving(version: number, onDone: () => void): Action<string[]> {
  const done = useText()('saved');
  return useAction((origins: string[]) => api('PUT /workspace/embed-origins', { version, body: { origins } }), {
    done,
    onDone,
  });
}

function Sites({ embedOrigins, version }: Listing): ReactNode {
  const t = useText();
  const [leaving, setLeaving] = useState<string | null>(null);
  const remove = useSaving(version, () => setLeaving(null));
  return (
    <div className="space-y-5">
      {embedOrigins.length === 0 ? (
        <p className="rounded-xl bg-paper p-4 text-sm text-muted">{t('none')}</p>
      ) : (
        <ul className="divide-y divide-line rounded-xl border border-line">
          {embedOrigins.map((origin) => (
            <li key={origin} className="flex items-center gap-3 py-1 pr-1 pl-4">
              <Globe aria-hidden className="size-4 shrink-0 text-muted" />
              <code className="min-w-0 flex-1 text-sm wrap-anywhere">{origin}</code>
              <IconButton icon={X} label={t('remove', { origin })} onClick={() => setLeaving(origin)} />
            </li>
          ))}
        </ul>
      )}
      <AddSite embedOrigins={embedOrigins} version={version} />
      {leaving && (
        <ConfirmDialog
          danger
          title={t('removeTitle', { origin: leaving })}
          description={t('removeLead')}
          submit={t('confirmRemove')}
          action={{ ...remove, run: () => remove.run(embedOrigins.filter((each) => each !== leaving)) }}
          onClose={() => setLeaving(null)}
        />
      )}
    </div>
  );
}

function AddSite({ embedOrigins, version }: Listing): ReactNode {
  const t = useText();
  const [typed, setTyped] = useState('');
  const [fault, setFault] = useState<string | null>(null);
  const add = useSaving(version, () => setTyped(''));

  function submit(): void {
    const read = readOrigin(typed);
    if ('fault' in read) setFault(t(`faults.${read.fault}`));
    else if (embedOrigins.includes(read.origin)) setFault(t('faults.listed'));
    else if (embedOrigins.length >= MOST_EMBED_ORIGINS) setFault(t('faults.full', { most: MOST_EMBED_ORIGINS }));
    else add.run([...embedOrigins, read.origin]);
  }

  return (
    <SubmitForm action={{ ...add, run: submit }} className="space-y-3">
      <TextField
        type="url"
        autoComplete="off"
        label={t('address')}
        hint={t('addressHint')}
        error={fault}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setFault(null);
        }}
      />
      <RefusalAlert error={add.error} />
      <Button type="submit" variant="secondary" icon={Plus} busy={add.busy}>
        {t('add')}
      </Button>
    </SubmitForm>
  );
}
