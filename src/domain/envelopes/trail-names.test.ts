import { expect, test } from 'vitest';
import { namesInTrail } from './trail-names.js';

const renamed = (from: string | null, to: string | null) => ({ corrections: [{ field: 'name', from, to }] });

test('entries that hold no name are about whoever was there before the later corrections', () => {
  const story = [
    ['signer_added', 'gone', {}, undefined],
    ['signer_added', 'a', {}, undefined],
    ['signer_added', 'b', {}, 'Bruno'],
    ['signer_updated', 'a', renamed(null, null), 'Pedro'],
    ['signer_viewed', 'a', {}, 'Pedro'],
    ['signer_updated', 'a', renamed('Pedro', 'Sara'), 'Pedro'],
    ['signer_viewed', 'b', {}, 'Bruno'],
    ['signer_updated', 'a', { corrections: [{ field: 'email', from: 'x', to: 'y' }] }, 'Sara'],
    ['signer_updated', 'a', renamed('Sara', 'Tânia'), 'Sara'],
    ['signer_signed', 'a', {}, 'Tânia'],
  ] as const;
  const trail = story.map(([type, signer_id, data], seq) => ({ seq, type, data: { signer_id, ...data } }));
  const signers = [
    { id: 'a', name: 'Tânia' },
    { id: 'b', name: 'Bruno' },
  ];
  const names = namesInTrail(trail as never, signers);
  expect(trail.map(({ seq }) => names.get(seq))).toEqual(story.map(([, , , name]) => name));
});
