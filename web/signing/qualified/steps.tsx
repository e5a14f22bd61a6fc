import type { ReactNode } from 'react';
import type { Task } from '../tasks';
import { useWork } from '../work';
import { CertificateStep } from './certificate-step';
import { SignStep } from './sign-step';

export default function Steps({ task }: { task: Task }): ReactNode {
  const { credential } = useWork();
  return task.kind === 'confirm' && credential ? <SignStep credential={credential} /> : <CertificateStep />;
}
