import { type ReactNode, useEffect, useRef } from 'react';
import { Alert } from '../../ui/alert';
import { EarlierList } from '../../ui/earlier/earlier-list';
import { answersOf, type EarlierSigner } from '../../ui/earlier/earlier-signer';
import { api, type Signing } from '../api';
import { useLink } from '../link';
import { useWork } from '../work';
import { useStepText } from './messages';

/**
 * Everyone who has signed by now, if that brings answers which are not on screen. Marks alone stop nobody: they are
 * left out of what the signer is recorded as having seen.
 */
export async function withNewAnswers({ envelope, earlier, consent }: Signing): Promise<EarlierSigner[] | null> {
  if (envelope.parties.filter(({ signed }) => !signed).length < 2) return null;
  const latest = (await api.read(consent.locale)).earlier;
  const added = latest.filter(({ id }) => !earlier.some((shown) => shown.id === id));
  return added.some((signer) => answersOf(signer).length > 0) ? latest : null;
}

/** What reached the pages after the signer had begun to read them, which they would otherwise miss. */
export function SignedMeanwhile(): ReactNode {
  const t = useStepText();
  const { earlier } = useLink().signing;
  const { signedAtFirst } = useWork().draft;
  const late = earlier.filter(({ id }) => !signedAtFirst.includes(id));
  const box = useRef<HTMLDivElement>(null);
  // The focus scrolls it into view, and has a screen reader say it.
  useEffect(() => {
    if (late.length > 0) box.current?.focus();
  }, [late.length]);
  if (late.length === 0) return null;
  return (
    <div ref={box} tabIndex={-1} className="scroll-mt-24 rounded-xl">
      <Alert tone="warning" title={t('confirm.meanwhile', { count: late.length })}>
        <EarlierList signers={late} />
      </Alert>
    </div>
  );
}
