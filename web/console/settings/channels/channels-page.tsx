import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CHANNEL_NAMES, type PhoneChannel, phoneText } from '../../../../src/domain/envelopes/channels';
import { Alert } from '../../../ui/alert';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Fact, Facts } from '../../../ui/facts';
import { Page, Section } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { Copyable } from '../../kit/secret';
import { Loaded } from '../../kit/states';
import { useTimes } from '../../kit/times';
import { useSettingsText } from '../messages';
import { type Accounts, RemoveDialog, SmsDialog, TrialDialog, WhatsAppDialog } from './dialogs';
import { useText } from './messages';
import { Templates } from './templates';
import { Trials } from './trials';

// A provider reports on a test message some seconds after it took it.
const REFRESH_MS = 3000;

export function ChannelsPage(): ReactNode {
  const t = useText();
  const words = useSettingsText();
  return (
    <Page title={words('tabs.channels')} description={t('lead')}>
      <Loaded from={useApi('GET /channels', { refetchInterval: REFRESH_MS })}>
        {(accounts) => (
          <>
            <ChannelCard channel="whatsapp" accounts={accounts}>
              {accounts.whatsapp && <WhatsApp {...accounts.whatsapp} />}
              <Templates templates={accounts.templates} />
            </ChannelCard>
            <ChannelCard channel="sms" accounts={accounts}>
              {accounts.sms && <Sms {...accounts.sms} />}
            </ChannelCard>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function ChannelCard(props: { channel: PhoneChannel; accounts: Accounts; children: ReactNode }): ReactNode {
  const { channel, accounts, children } = props;
  const t = useText();
  const [opened, open] = useState<'edit' | 'trial' | 'remove' | null>(null);
  const name = CHANNEL_NAMES[channel];
  const isSetUp = accounts[channel] !== null;
  const Opened =
    opened &&
    { edit: channel === 'sms' ? SmsDialog : WhatsAppDialog, trial: TrialDialog, remove: RemoveDialog }[opened];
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
      <Section title={name} description={t(`${channel}.lead`)} actions={actions}>
        {children}
        <Trials trials={accounts[channel]?.trials ?? []} />
      </Section>
      {Opened && <Opened {...{ channel, accounts }} onClose={() => open(null)} />}
    </>
  );
}

function WhatsApp(account: NonNullable<Accounts['whatsapp']>): ReactNode {
  const t = useText();
  const times = useTimes();
  return (
    <div className="mb-5 space-y-4">
      <Facts className="-mt-2.5 wrap-anywhere">
        <Fact label={t('whatsapp.phoneNumberId')}>{account.phoneNumberId}</Fact>
        <Fact label={t('changed')}>{times.dateTime(account.updatedAt)}</Fact>
      </Facts>
      {account.hasAppSecret ? (
        <div className="space-y-2 text-sm">
          <h3 className="font-semibold">{t('whatsapp.webhook')}</h3>
          <p className="text-muted">{t('whatsapp.webhookLead')}</p>
          {(['reportsUrl', 'verifyToken'] as const).map((name) => (
            <div key={name}>
              <p className="mb-1 font-medium">{t(`whatsapp.${name}`)}</p>
              <Copyable text={account[name]} />
            </div>
          ))}
        </div>
      ) : (
        <Alert tone="warning">{t('whatsapp.webhookNeedsSecret')}</Alert>
      )}
    </div>
  );
}

function Sms({ accountSid, sender, deliveryReports, updatedAt }: NonNullable<Accounts['sms']>): ReactNode {
  const t = useText();
  const times = useTimes();
  return (
    <Facts className="-my-2.5 wrap-anywhere">
      <Fact label={t('sms.accountSid')}>{accountSid}</Fact>
      <Fact label={t('sms.sender')}>{phoneText(sender)}</Fact>
      <Fact label={t('reports')}>{t(deliveryReports ? 'reportsOn' : 'reportsOff')}</Fact>
      <Fact label={t('changed')}>{times.dateTime(updatedAt)}</Fact>
    </Facts>
  );
}
