import { createRoot } from 'react-dom/client';
import { browserLocale, setUpI18n } from '../ui/i18n';
import { App } from './app';

setUpI18n(browserLocale());
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
