import { Languages } from 'lucide-react';
import { createContext, type ReactElement, type ReactNode, useContext, useLayoutEffect, useState } from 'react';
import type { Lang, Localised } from '../../../../core/language.ts';
import { LangContext, useLang } from '../../language.ts';

export const languageNames: Localised = { es: 'Español', en: 'English' };

const storageKey = 'warpgrade-language';
const ChooseLanguage = createContext<(lang: Lang) => void>(() => {});

const preferred = (): Lang => ((localStorage.getItem(storageKey) ?? navigator.language).startsWith('en') ? 'en' : 'es');

/** Spanish, unless the reader has chosen English or their browser asks for it. */
export function LanguageProvider({ children }: { children: ReactNode }): ReactElement {
  const [lang, setLang] = useState(preferred);
  useLayoutEffect(() => {
    document.documentElement.lang = lang;
  }, [lang]);
  const choose = (chosen: Lang) => {
    localStorage.setItem(storageKey, chosen);
    setLang(chosen);
  };
  return (
    <ChooseLanguage value={choose}>
      <LangContext value={lang}>{children}</LangContext>
    </ChooseLanguage>
  );
}

export function LanguageSwitch(): ReactElement {
  const choose = useContext(ChooseLanguage);
  const other = useLang() === 'es' ? 'en' : 'es';
  return (
    <button type="button" className="menu-item screen-only" lang={other} onClick={() => choose(other)}>
      <Languages aria-hidden /> {languageNames[other]}
    </button>
  );
}
