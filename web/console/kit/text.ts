export { defineMessages, type KeyOf, type Translate } from '../../ui/text';
