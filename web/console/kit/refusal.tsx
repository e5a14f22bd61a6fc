import type { ReactNode } from 'react';
import { Alert } from '../../ui/alert';
import { asRequestError } from '../../ui/request';
import { useRefusalMessages } from './refusal-messages';

type Code = keyof typeof useRefusalMessages.messages.en;

/** Says what happened and what to do. A refusal's `meta` fills the message's blanks. */
export function useRefusalText(): (error: Error) => string {
  const t = useRefusalMessages();
  return (error) => {
    const { code, meta } = asRequestError(error);
    const minutes = Math.ceil(Number(meta.retry_after_seconds ?? 0) / 60);
    if (meta.held) return t('held');
    if (code === 'channel_not_configured' && meta.channel === 'email') return t('no_mail_for_codes');
    if (meta.cause === 'read_differently') return t(meta.page ? 'page_read_differently' : 'pdf_read_differently', meta);
    if (code === 'file_too_large' && meta.max_total_bytes) return t('files_too_large');
    return t(code in useRefusalMessages.messages.en ? (code as Code) : 'other', { ...meta, minutes, code });
  };
}

/** For a field's `error`: the refusal's text, if it names that part of the request. */
export function useFieldError(error: Error | null): (param: string) => string | null {
  const t = useRefusalMessages();
  const textOf = useRefusalText();
  return (param) => {
    if (!error) return null;
    const refusal = asRequestError(error);
    if (refusal.code !== 'invalid_parameter') return refusal.param === param ? textOf(error) : null;
    const faults = (refusal.meta.faults ?? [{ path: refusal.param }]) as { path: string; message?: string }[];
    const fault = faults.find(({ path }) => path === param);
    if (!fault) return null;
    const [, bound, limit] = fault.message?.match(/at (most|least) (\d+) characters/) ?? [];
    if (bound) return t(bound === 'most' ? 'field_too_long' : 'field_too_short', { limit });
    if (/blank|is required/.test(fault.message ?? '')) return t('field_blank');
    if (/phone$/.test(param)) return t('field_not_phone');
    return t(/email$/i.test(param) ? 'field_not_email' : 'field_invalid');
  };
}

interface RefusalAlertProps {
  error: Error | null;
  /** Params whose fields show the refusal themselves, with `useFieldError`. */
  except?: string[];
  className?: string;
}

export function RefusalAlert({ error, except, className }: RefusalAlertProps): ReactNode {
  const textOf = useRefusalText();
  if (!error) return null;
  const { code, param } = asRequestError(error);
  if (param && except?.includes(param)) return null;
  return (
    <Alert tone={code === 'stale_version' ? 'warning' : 'danger'} className={className}>
      {textOf(error)}
    </Alert>
  );
}
