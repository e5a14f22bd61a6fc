import { prepareCertified, prepareSheet } from './certify.js';

export const certificationTasks = { prepareCertified, prepareSheet };
