import { useEffect, useState } from 'preact/hooks';

/** chart.js cannot read CSS variables, so they are resolved here. */
export interface Theme {
  text: string;
  grid: string;
  muted: string;
  surface: string;
  main: string;
  hurdle: string;
  bad: string;
}

export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const names = ['text', 'grid', 'muted', 'surface', 'main', 'hurdle', 'bad'];
  return Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  ) as unknown as Theme;
}

export function useTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useEffect(() => {
    const update = (): void => setTheme(readTheme());
    const [observer, scheme] = [new MutationObserver(update), matchMedia('(prefers-color-scheme: dark)')];
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    scheme.addEventListener('change', update);
    return () => {
      observer.disconnect();
      scheme.removeEventListener('change', update);
    };
  }, []);
  return theme;
}
