import type { ReactNode } from 'react';
import type { SignerCertificate } from '../../src/domain/signing/signer-certificate';
import { useText } from './messages';

/** The certificate that a signer signed with. */
export function CertificateNote({ certificate }: { certificate: SignerCertificate }): ReactNode {
  const t = useText();
  const kind = certificate.gov_br ? 'govBr' : certificate.icp_brasil ? 'icpBrasil' : 'other';
  return (
    <div className="mt-2 rounded-lg bg-paper px-3 py-2 text-sm">
      <p className="font-medium">{t(`certificate.${kind}`)}</p>
      <dl className="mt-1 grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-0.5">
        {(['holder', 'issuer', 'serial_number'] as const).map((part) => (
          <div key={part} className="contents">
            <dt className="text-muted">{t(`certificate.${part}`)}</dt>
            <dd className={part === 'serial_number' ? 'font-mono text-xs/5 break-all' : 'wrap-break-word'}>
              {certificate[part]}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
