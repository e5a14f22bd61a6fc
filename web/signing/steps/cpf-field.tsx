import type { ReactNode } from 'react';
import { MaskedField } from '../../ui/masked-field';
import { maskCpf } from '../../ui/masks';
import type { Problem } from '../problems';
import { useWork } from '../work';
import { useStepText } from './messages';

export function CpfField({ problem }: { problem: Problem | undefined }): ReactNode {
  const t = useStepText();
  const { statement, state } = useWork();
  return (
    <MaskedField
      label={t('identity.cpf')}
      placeholder="000.000.000-00"
      mask={maskCpf}
      value={statement.cpf}
      error={problem && t(problem)}
      onChange={(cpf) => state({ cpf })}
    />
  );
}
