import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CHANNEL_NAMES, PHONE_CHANNELS, type PhoneChannel } from '../../../../src/domain/envelopes/channels';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Page, Section } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { Loaded } from '../../kit/states';
import { useSettingsText } from '../messages';
import type { Accounts, ChannelForm } from './channel-form';
import { RemoveDialog, TrialDialog } from './dialogs';
import { useText } from './messages';
import { sms } from './sms';
import { Trials } from './trials';
import { whatsApp } from './whatsapp';

const FORMS: Record<PhoneChannel, ChannelForm> = { whatsapp: whatsApp, sms };

// A provider reports on a test message some seconds after it took it.
const REFRESH_MS = 3000;

export function ChannelsPage(): ReactNode {
  const t = useText();
  const words = useSettingsText();
  return (
    <Page title={words('tabs.channels')} description={t('lead')}>
      <Loaded from={useApi('GET /channels', { refetchInterval: REFRESH_MS })}>
        {(accounts) =>
          PHONE_CHANNELS.map((channel) => <ChannelCard key={channel} channel={channel} accounts={accounts} />)
        }
      </Loaded>
    </Page>
  );
}

function ChannelCard({ channel, accounts }: { channel: PhoneChannel; accounts: Accounts }): ReactNode {
  const { useWords, Dialog, Details } = FORMS[channel];
  const t = useText();
  const words = useWords();
  const [opened, open] = useState<'edit' | 'trial' | 'remove' | null>(null);
  const name = CHANNEL_NAMES[channel];
  const isSetUp = accounts[channel] !== null;
  const Opened = opened && { edit: Dialog, trial: TrialDialog, remove: RemoveDialog }[opened];
  const actions = (
    <>
      <Badge tone={isSetUp ? 'success' : undefined}>{t(isSetUp ? 'on' : 'off')}</Badge>
      {isSetUp && (
        <>
          <Button variant="ghost" size="sm" onClick={() => open('remove')}>
            {t('remove')}
          </Button>
          <Button variant="secondary" size="sm" icon={Send} onClick={() => open('trial')}>
            {t('trial.open')}
          </Button>
        </>
      )}
      <Button variant={isSetUp ? 'secondary' : 'primary'} size="sm" onClick={() => open('edit')}>
        {isSetUp ? t('edit') : t('setUp', { channel: name })}
      </Button>
    </>
  );
  return (
    <>
      <Section title={name} description={words('lead')} actions={actions}>
        <Details accounts={accounts} />
        <Trials trials={accounts[channel]?.trials ?? []} />
      </Section>
      {Opened && <Opened channel={channel} accounts={accounts} onClose={() => open(null)} />}
    </>
  );
}
