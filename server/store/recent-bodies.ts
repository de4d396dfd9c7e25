/** About 200 sheets. With its derived costs, a parsed sheet takes many times the memory of its text. */
const MOST_CHARACTERS = 300_000;

/** The documents that were last read, parsed. The database is still asked each time, so none can be stale or seen by the wrong caller. */
export class RecentBodies<Document> {
  private readonly known = new Map<string, { body: string; document: Document }>();
  private characters = 0;

  constructor(private readonly parse: (id: string, body: string) => Document) {}

  documentOf(id: string, body: string): Document {
    const known = this.known.get(id);
    if (known?.body === body) return known.document;
    const document = this.parse(id, body);
    this.forget(id);
    this.known.set(id, { body, document });
    this.characters += body.length;
    for (const oldest of this.known.keys()) {
      if (this.characters <= MOST_CHARACTERS) break;
      this.forget(oldest);
    }
    return document;
  }

  private forget(id: string): void {
    this.characters -= this.known.get(id)?.body.length ?? 0;
    this.known.delete(id);
  }
}
