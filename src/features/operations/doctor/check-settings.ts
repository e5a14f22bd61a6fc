import { X509Certificate } from 'node:crypto';
import { after, DAY } from '../../../domain/time.js';
import { isLoopbackUrl } from '../../../platform/networks.js';
import type { Context } from '../../context.js';
import { type Finding, fault, ok, warning } from './finding.js';

const NOTICE = 30 * DAY;

export async function checkSettings({ settings }: Context): Promise<Finding[]> {
  const { publicUrl, tls, trustedProxies, databaseUrl, s3 } = settings;
  const local = isLoopbackUrl(publicUrl);
  const secure = publicUrl.startsWith('https:');
  const doubts: [boolean, string][] = [
    [local, `Links lead to ${publicUrl}, which works on this machine only. Set CHANCELA_PUBLIC_URL.`],
    [!local && !secure, 'CHANCELA_PUBLIC_URL is plain HTTP: links can be overheard, and the APIs refuse it.'],
    [
      secure && !tls && trustedProxies.length === 0,
      'Nothing vouches for HTTPS, so the APIs will refuse. Set CHANCELA_TRUSTED_PROXIES, or CHANCELA_TLS_CERT and _KEY.',
    ],
    [!!databaseUrl && !s3, 'Files are in the data folder, which other replicas do not see. Set CHANCELA_S3_URL.'],
    [
      !local && !!s3?.publicUrl.startsWith('http:'),
      `Artifact URLs lead to ${s3?.publicUrl}, over plain HTTP. Set CHANCELA_S3_PUBLIC_URL.`,
    ],
  ];
  const warnings = doubts.flatMap(([applies, text]) => (applies ? warning(text) : []));
  return warnings.length > 0 ? warnings : [ok(`Links lead to ${publicUrl}.`)];
}

const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

function ofExpiry(what: string, notAfter: Date, now: Date): Finding {
  const day = dayOf(notAfter);
  if (notAfter <= now) return fault(`${what} expired on ${day}. Replace it.`);
  return notAfter < after(now, NOTICE)
    ? warning(`${what} expires on ${day}. Replace it.`)
    : ok(`${what} is valid until ${day}.`);
}

export async function checkCertificates({ db, settings, secrets, clock }: Context): Promise<Finding[]> {
  const workspaces = await db.query
    .selectFrom('workspaces')
    .leftJoin('certificates', (join) =>
      join.onRef('certificates.workspaceId', '=', 'workspaces.id').on('source', '=', 'uploaded'),
    )
    .select(['workspaces.name', 'notAfter', 'revokedAt', 'confirmedAt', 'encryptedIdentity'])
    .orderBy('workspaces.id')
    .execute();
  const findings = workspaces.map(({ name, notAfter, revokedAt, confirmedAt, encryptedIdentity }) => {
    if (!notAfter || !encryptedIdentity)
      return warning(`${name} signs with this installation's own authority, which PDF readers do not know.`);
    secrets.decrypt(encryptedIdentity);
    const what = `The certificate of ${name}`;
    if (revokedAt) return fault(`${what} was revoked on ${dayOf(revokedAt)}, and signs nothing more. Replace it.`);
    const { level, text } = ofExpiry(what, notAfter, clock.now());
    const revocation = confirmedAt
      ? `Its authority last confirmed on ${dayOf(confirmedAt)} that it is not revoked.`
      : 'Its authority has not said whether it is revoked.';
    return { level, text: `${text} ${revocation}` };
  });
  if (!settings.tls) return findings;
  const validTo = new Date(new X509Certificate(settings.tls.cert).validTo);
  return [ofExpiry('CHANCELA_TLS_CERT', validTo, clock.now()), ...findings];
}
