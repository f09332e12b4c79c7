import { htmlText } from './escape';
import type { Audit } from './view';

function page(title: string, policy: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${policy}">
<title>${htmlText(title)}</title>
${head}
</head>
<body>
<main id="dashboard"></main>
${body}
</body>
</html>
`;
}

export function dashboardPage(origin: string, scriptUrl: string, styleUrl: string): string {
  const head = `<link rel="stylesheet" href="${htmlText(styleUrl)}">`;
  return page(
    'Hurdle',
    `style-src ${origin}; script-src ${origin}`,
    head,
    `<script src="${htmlText(scriptUrl)}"></script>`,
  );
}

/** The dashboard's own script and style with the audit inside, in a page that may load nothing else. */
export function reportPage(audit: Audit, script: string, style: string, hashOf: (text: string) => string): string {
  const { headline, why } = audit.report.explanation;
  const data = JSON.stringify(audit).replaceAll('<', '\\u003c');
  return page(
    `Hurdle report: ${audit.title}`,
    // The UI toolkit adds an empty style element as it loads.
    `style-src 'sha256-${hashOf(style)}' 'sha256-${hashOf('')}'; script-src 'sha256-${hashOf(script)}'`,
    `<style>${style}</style>`,
    `<noscript>${htmlText(`${headline}. ${why}`)}</noscript>\n<script type="application/json" id="audit">${data}</script>\n<script>${script}</script>`,
  );
}
