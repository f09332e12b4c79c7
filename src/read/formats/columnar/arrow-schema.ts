import { tableFromIPC, Type } from '@uwdata/flechette';
import { parsedAs } from '../damage';
import { checkMetadata } from './arrow-messages';

/** The time zone of each column that has one, from the Arrow schema that a Parquet file keeps in base 64. */
export function zonesOfSchema(encoded: string): Map<string, string> {
  const bytes = Buffer.from(encoded, 'base64');
  checkMetadata(bytes);
  const { fields } = parsedAs('Parquet', () => tableFromIPC(new Uint8Array(bytes))).schema;
  const zones = new Map<string, string>();
  for (const { name, type } of fields)
    if (type.typeId === Type.Timestamp && type.timezone) zones.set(name, type.timezone);
  return zones;
}
