import { isOutage } from '../../../platform/outages.js';
import type { Context } from '../../context.js';
import { findUnnamedFiles, mayAwaitItsRow } from '../../upkeep/index.js';
import { type Finding, fault, ok, warning } from './finding.js';

export async function checkUnnamedFiles(context: Context): Promise<Finding[]> {
  const files = await findUnnamedFiles(context).catch((error) => (isOutage(error) ? null : Promise.reject(error)));
  if (!files) return [warning('They could not be looked for, since the storage or the database is away.')];
  if (files.length === 0) return [ok('Every stored file has its row.')];
  const list = files.map((file) => {
    const doubt = mayAwaitItsRow(file, context.clock.now()) ? ', so a request may still be about to name it' : '';
    return warning(`File ${file.storageKey} has no row. It was written at ${file.writtenAt.toISOString()}${doubt}.`);
  });
  const advice =
    `No row names ${files.length} stored file(s), and nothing will remove them. A crash leaves a few. ` +
    'If this database was put back in time, they are its newer contracts: keep them, and look for a newer database.';
  return [warning(advice), ...list];
}

export async function checkKnownDamage({ db }: Context): Promise<Finding[]> {
  const notices = db.query.selectFrom('notices').select(['subjectId', 'details']).where('kind', '=', 'file_damaged');
  return (await notices.orderBy('createdAt').execute()).map(({ subjectId, details: { fault: state, holder, name } }) =>
    fault(`File ${subjectId} (${holder} ${name}) was found ${state}. Put it back from a backup.`),
  );
}
