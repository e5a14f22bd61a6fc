import type { Expression, ExpressionBuilder, SelectQueryBuilder, SqlBool } from 'kysely';
import { readVerificationCode, VERIFICATION_CODE_LENGTH } from '../../../domain/envelopes/verification-code.js';
import type { Queries, Tables } from '../../../platform/database/index.js';
import { wordsOf } from './words.js';

export type Condition = (row: ExpressionBuilder<Tables, 'envelopes'>) => Expression<SqlBool>;

const MAX_TERMS = 8;
/** A term with fewer matches is looked up. One with more fills a page sooner by walking from the newest envelope. */
const RARE = 1000;
/** Several common terms may seldom meet, and the walk is then long. */
const RARE_AMONG_OTHERS = 10_000;
const LAST_CHARACTER = '\u{10ffff}';
// The first group of a code may be a word as well. Two groups that match one are no coincidence.
const SHORTEST_CODE = 4;
const UNMISTAKABLE_CODE = 8;

/** Envelopes in which every word typed starts a word of the title or of a signer, or whose code starts that way. */
export async function matching(queries: Queries, workspaceId: string, typed: string): Promise<Condition> {
  const characters = typed.replace(/[\s\p{Pd}]/gu, '');
  const coded = await withCode(queries, workspaceId, characters);
  const hasCode: Condition = (row) => row('envelopes.id', 'in', coded);
  if (coded.length > 0 && characters.length >= UNMISTAKABLE_CODE) return hasCode;
  const hasWords = await withWords(queries, workspaceId, wordsOf(typed).slice(0, MAX_TERMS));
  return coded.length > 0 ? (row) => row.or([hasCode(row), hasWords(row)]) : hasWords;
}

async function withCode(queries: Queries, workspaceId: string, start: string): Promise<string[]> {
  const [lowest, highest] = ['0', 'Z'].map((filler) =>
    readVerificationCode(start.padEnd(VERIFICATION_CODE_LENGTH, filler)),
  );
  if (start.length < SHORTEST_CODE || !lowest || !highest) return [];
  // The workspace is compared here, or SQLite would walk its index instead of the code's.
  const found = await queries
    .selectFrom('envelopes')
    .select(['id', 'workspaceId'])
    .where((row) => row.between('verificationCode', lowest, highest))
    .execute();
  return found.filter((envelope) => envelope.workspaceId === workspaceId).map(({ id }) => id);
}

function startingWith(
  queries: Queries,
  term: string,
): SelectQueryBuilder<Tables, 'searchWords', { envelopeId: string }> {
  return queries
    .selectFrom('searchWords')
    .select('searchWords.envelopeId')
    .where((row) => row.between('searchWords.word', term, term + LAST_CHARACTER));
}

async function withWords(queries: Queries, workspaceId: string, terms: string[]): Promise<Condition> {
  const inWorkspace = (term: string): ReturnType<typeof startingWith> =>
    startingWith(queries, term).where('searchWords.workspaceId', '=', workspaceId);
  let rarest: string | undefined;
  let fewest = terms.length > 1 ? RARE_AMONG_OTHERS : RARE;
  for (const term of terms) {
    const { matches } = await queries
      .selectFrom(inWorkspace(term).orderBy('searchWords.word').limit(fewest).as('some'))
      .select((row) => row.fn.countAll<number>().as('matches'))
      .executeTakeFirstOrThrow();
    if (matches < fewest) [rarest, fewest] = [term, matches];
  }
  if (terms.length === 0 || fewest === 0) return (row) => row.or([]);
  return (row) =>
    row.and(
      terms.map((term) => {
        if (term === rarest) return row('envelopes.id', 'in', inWorkspace(term));
        // As a value rather than an `exists`, which PostgreSQL would be free to turn into a join over every match.
        const own = startingWith(queries, term).where('searchWords.envelopeId', '=', row.ref('envelopes.id'));
        return row(own.limit(1), 'is not', null);
      }),
    );
}
