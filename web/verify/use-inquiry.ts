import { useCallback, useEffect, useRef, useState } from 'react';
import { readVerificationCode } from '../../src/domain/envelopes/verification-code';
import { RequestError } from '../ui/request';
import { lookUp, type PublicRecord } from './api';
import { fingerprint } from './fingerprint';

export interface CheckedFile {
  name: string;
  sha256: string;
  /** The code of the document that it was issued for, when that is not the one asked about. */
  otherCode?: string;
}

interface Findings {
  record: PublicRecord | null;
  /** The record was asked for by its code, rather than found by a file. */
  byCode: boolean;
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

const NOTHING: Findings = { record: null, byCode: false, file: null, codeProblem: null, failure: null, busy: null };

async function findingsOnCode(typed: string): Promise<Partial<Findings>> {
  const code = readVerificationCode(typed);
  if (!code) return { codeProblem: 'malformed' };
  const record = await lookUp(code);
  return record ? { record, byCode: true } : { codeProblem: 'unknown' };
}

async function findingsOnFile(chosen: File, { record, byCode }: Findings): Promise<Partial<Findings>> {
  const file = { name: chosen.name, sha256: await fingerprint(chosen) };
  if (record?.files.some(({ sha256 }) => sha256 === file.sha256)) return { file };
  const found = await lookUp(`sha256/${file.sha256}`);
  // Whoever gave a code asks about that document, and another's genuine file must not pass for it.
  const isOther = byCode && found?.code !== record?.code;
  return isOther ? { file: { ...file, otherCode: found?.code } } : { file, record: found };
}

function failureOf(error: unknown): Findings['failure'] {
  if (!(error instanceof RequestError)) return 'unreadable';
  return error.code === 'rate_limited' ? error.code : 'network';
}

export function useInquiry(): Inquiry {
  const [findings, setFindings] = useState(NOTHING);
  const { record, file } = findings;
  // A slow answer about one file must never be shown as the verdict on the next.
  const latest = useRef(0);

  const inquire = useCallback(async (busy: 'code' | 'file', work: Promise<Partial<Findings>>) => {
    const turn = ++latest.current;
    setFindings((old) => ({ ...old, codeProblem: null, failure: null, file: busy === 'file' ? null : old.file, busy }));
    const found = await work.catch((error) => ({ failure: failureOf(error) }));
    if (turn === latest.current) setFindings((old) => ({ ...old, ...found, busy: null }));
  }, []);

  useEffect(() => {
    if (codeInAddress()) void inquire('code', findingsOnCode(codeInAddress()));
  }, [inquire]);

  useEffect(() => {
    if (record || file) history.replaceState(null, '', record ? `/verify/${record.code}` : '/verify');
  }, [record, file]);

  return {
    ...findings,
    checkCode: (typed) => void inquire('code', findingsOnCode(typed)),
    checkFile: (chosen) => void inquire('file', findingsOnFile(chosen, findings)),
  };
}
