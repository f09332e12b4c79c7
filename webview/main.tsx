import { render, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Screen, ToDashboard } from '../src/present/messages';
import { inEditor, send } from './host';
import { Dashboard } from './sections/dashboard';
import { Compared } from './sections/decision/comparison';
import { Planner } from './sections/planner';
import { Empty, Refused, Working } from './sections/states';
import './style.css';
import './decision.css';
import './print.css';

function App({ first }: { first: Screen | undefined }): JSX.Element | null {
  const [{ screen, pinned }, setShown] = useState({ screen: first, pinned: false });
  useEffect(() => {
    if (!inEditor) return;
    addEventListener('message', (event: MessageEvent<string>) => {
      const data = JSON.parse(event.data) as ToDashboard;
      if (data.type === 'screen') setShown(data);
      if (data.type === 'stage')
        setShown((shown) =>
          shown.screen?.state === 'working' ? { ...shown, screen: { ...shown.screen, stage: data.stage } } : shown,
        );
    });
    send({ type: 'ready' });
  }, []);
  if (!screen) return null;
  if (screen.state === 'empty') return <Empty />;
  if (screen.state === 'plan') return <Planner plan={screen.plan} />;
  if (screen.state === 'compared') return <Compared comparison={screen.comparison} />;
  if (screen.state === 'refused') return <Refused {...screen} />;
  const audit = screen.state === 'audited' ? screen.audit : screen.stale;
  return (
    <>
      {screen.state === 'working' && <Working {...screen} />}
      {audit && <Dashboard audit={audit} pinned={pinned} stale={screen.state === 'working'} />}
    </>
  );
}

const embedded = document.getElementById('audit')?.textContent;
document.body.classList.toggle('report', !inEditor);
// Before the charts' own listeners, which measure the page.
addEventListener('beforeprint', () => document.body.classList.add('printing'));
addEventListener('afterprint', () => document.body.classList.remove('printing'));
render(
  <App first={embedded ? { state: 'audited', audit: JSON.parse(embedded) } : undefined} />,
  document.getElementById('dashboard') as HTMLElement,
);
