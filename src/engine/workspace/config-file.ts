import { existsSync, readFileSync } from 'node:fs';
import { parseConfig, type Config } from '../../trials/config';
import { onDisk, refuseLinks } from '../files/disk';
import { configPath } from '../files/paths';

export function readConfig(root: string | undefined): Config {
  if (!root || !existsSync(configPath(root))) return {};
  const path = configPath(root);
  refuseLinks(path);
  return parseConfig(new TextDecoder().decode(onDisk('read', path, () => readFileSync(path))));
}
