import type { Connection } from '../../../domain/access/caller.js';
import { reachOf } from '../../../domain/envelopes/channels.js';
import { decline, view } from '../../../domain/envelopes/life-cycle.js';
import { Refusal } from '../../../domain/errors.js';
import { DAY } from '../../../domain/time.js';
import type { Context } from '../../context.js';
import { findArtifact } from '../../envelopes/index.js';
import { actAsSigner, assertMaySign, openSession } from './session.js';

const DOWNLOAD_LINKS_PER_DAY = 10;

export function recordView(context: Context, token: string, connection: Connection): Promise<void> {
  return actAsSigner(context, token, (change, { state, signer, can }) => {
    if (can.readDocument) change.apply(view(state, signer.id, connection, change.now));
  });
}

/** The reason is read only once the link is known to be good. */
export async function declineToSign(
  context: Context,
  token: string,
  readReason: () => Promise<string>,
  connection: Connection,
): Promise<Date> {
  assertMaySign(await openSession(context, token), context.clock.now());
  const reason = await readReason();
  return actAsSigner(context, token, (change, session) => {
    assertMaySign(session, change.now);
    change.apply(decline(change.state, { signerId: session.signer.id, reason, connection }, change.now));
    return change.now;
  });
}

/** The link goes to the recorded address, so whoever finds an old link gains nothing by asking. */
export async function requestDownloadLink(context: Context, token: string): Promise<void> {
  const { state, signer } = await openSession(context, token);
  if (!(await findArtifact(context.db.query, state.envelope, 'certified'))) {
    throw new Refusal(
      'artifact_not_ready',
      'There is no certified PDF yet. It is mailed to everyone once all have signed.',
    );
  }
  const wait = await context.limiter.count(`download link ${signer.id}`, DOWNLOAD_LINKS_PER_DAY, DAY);
  if (wait) {
    const message = `A signer gets at most ${DOWNLOAD_LINKS_PER_DAY} download links a day.`;
    throw new Refusal('too_many_attempts', message, { meta: { retry_after_seconds: wait } });
  }
  await actAsSigner(context, token, (change) =>
    change.record({ type: 'download_link_sent', signerId: signer.id, data: reachOf(signer) }),
  );
}
