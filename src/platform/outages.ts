const SYSTEM =
  /^E(NOSPC|DQUOT|IO|ROFS|MFILE|NFILE|CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/;
// An answer from the file store that broke off.
const HTTP_CLIENT = /^UND_ERR_(SOCKET|BODY_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH)$/;
const SQLITE = /^SQLITE_(FULL|IOERR|BUSY|CANTOPEN|READONLY)/;
// Classes 08, 53, 57 and 58: connection, resources, shutdown or a statement's time limit, and system.
// 25006 is a replica that lost its primary. 25P03 and 55P03 are the limits on an idle transaction and on a lock.
const POSTGRES = /^((08|53|57|58)\w{3}|25006|25P03|55P03)$/;

/** Something that the product depends on is away, as opposed to a fault of the request or of the code. */
export class Outage extends Error {}

export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = String((error as NodeJS.ErrnoException).code);
  return error instanceof Outage || [SYSTEM, HTTP_CLIENT, SQLITE, POSTGRES].some((codes) => codes.test(code));
}
