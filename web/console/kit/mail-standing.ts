import { blamesAddress, type MessageFault } from '../../../src/domain/troubles';

interface Mail<Status> {
  status: Status;
  serverReply: string | null;
  fault: MessageFault | null;
}

/** `retrying`: it waits after a failure. `blocked`: it was given up, for a cause other than the address. */
export function standingOf<Status>({ status, serverReply, fault }: Mail<Status>): Status | 'retrying' | 'blocked' {
  if (status === 'queued' && serverReply) return 'retrying';
  return status === 'failed' && !blamesAddress(fault) ? 'blocked' : status;
}
