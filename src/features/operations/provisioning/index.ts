export { provision } from './provision.js';
