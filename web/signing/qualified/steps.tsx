import type { ReactNode } from 'react';
import type { Task } from '../tasks';
import { useWork } from '../work';
import { CertificateStep } from './certificate-step';
import { BringStep } from './elsewhere/bring-step';
import { TakeStep } from './elsewhere/take-step';
import { SignStep } from './sign-step';

export default function Steps({ task }: { task: Task }): ReactNode {
  const { credential } = useWork();
  if (task.kind === 'take') return <TakeStep />;
  if (task.kind === 'bring') return <BringStep />;
  return task.kind === 'confirm' && credential ? <SignStep credential={credential} /> : <CertificateStep />;
}
