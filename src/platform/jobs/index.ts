export { countDue, readBacklog } from './backlog.js';
export type { Job, JobKind, NewJob } from './job.js';
export { dequeue, enqueue, hasten, retryCrashed, retryParked } from './queue.js';
export { JobRunner } from './runner.js';
