import type { ReactNode } from 'react';
import type { IdentityCheckName } from '../../../src/domain/signing/identity-checks';
import { PAGE_CHECKS } from '../identity-checks';
import type { Problems } from '../problems';
import { useWork } from '../work';
import { useStepText } from './messages';

export function CheckFields({ names, problems }: { names: IdentityCheckName[]; problems: Problems }): ReactNode {
  const t = useStepText();
  const { statement, state } = useWork();
  return names.map((name) => {
    const { Input } = PAGE_CHECKS[name];
    const problem = problems[name];
    return (
      <Input
        key={name}
        value={statement[name]}
        error={problem && t(problem)}
        onChange={(answer) => state({ [name]: answer })}
      />
    );
  });
}
