/** A file as gzip in base64: see vite.config.ts. */
declare module "packed:*" {
  const text: string;
  export default text;
}
