import { useCallback, useEffect, useRef, useState } from 'react';
import { readVerificationCode } from '../../src/domain/envelopes/verification-code';
import { RequestError } from '../ui/request';
import { lookUp, type PublicRecord } from './api';
import { fingerprint } from './fingerprint';

export interface CheckedFile {
  name: string;
  sha256: string;
}

interface Findings {
  record: PublicRecord | null;
  file: CheckedFile | null;
  codeProblem: 'malformed' | 'unknown' | null;
  failure: 'rate_limited' | 'network' | 'unreadable' | null;
  busy: 'code' | 'file' | null;
}

export interface Inquiry extends Findings {
  checkCode: (typed: string) => void;
  checkFile: (file: File) => void;
}

export const codeInAddress = (): string => location.pathname.split('/')[2]?.replace(/%20/g, ' ') ?? '';

const NOTHING: Findings = { record: null, file: null, codeProblem: null, failure: null, busy: null };

async function findingsOnCode(typed: string): Promise<Partial<Findings>> {
  const code = readVerificationCode(typed);
  if (!code) return { codeProblem: 'malformed' };
  const record = await lookUp(code);
  return record ? { record } : { codeProblem: 'unknown' };
}

async function findingsOnFile(file: File, known: PublicRecord | null): Promise<Partial<Findings>> {
  const sha256 = await fingerprint(file);
  return { file: { name: file.name, sha256 }, record: known ?? (await lookUp(`sha256/${sha256}`)) };
}

function failureOf(error: unknown): Findings['failure'] {
  if (!(error instanceof RequestError)) return 'unreadable';
  return error.code === 'rate_limited' ? error.code : 'network';
}

export function useInquiry(): Inquiry {
  const [findings, setFindings] = useState(NOTHING);
  // A slow answer about one file must never be shown as the verdict on the next.
  const latest = useRef(0);

  const inquire = useCallback(async (busy: 'code' | 'file', work: Promise<Partial<Findings>>) => {
    const turn = ++latest.current;
    setFindings(({ record, file }) => ({ ...NOTHING, record, file: busy === 'file' ? null : file, busy }));
    const found = await work.catch((error) => ({ failure: failureOf(error) }));
    if (turn === latest.current) setFindings((old) => ({ ...old, ...found, busy: null }));
  }, []);

  useEffect(() => {
    if (codeInAddress()) void inquire('code', findingsOnCode(codeInAddress()));
  }, [inquire]);

  useEffect(() => {
    if (findings.record) history.replaceState(null, '', `/verify/${findings.record.code}`);
  }, [findings.record]);

  return {
    ...findings,
    checkCode: (typed) => void inquire('code', findingsOnCode(typed)),
    checkFile: (file) => void inquire('file', findingsOnFile(file, findings.record)),
  };
}
