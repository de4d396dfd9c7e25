/** About 200 sheets. With its derived costs, a parsed sheet takes many times the memory of its text. */
const MOST_CHARACTERS = 300_000;

/**
 * The versions that were last read, parsed, by their stamps. A stamp comes from the database each time, so none can be
 * stale or seen by the wrong caller.
 */
export class RecentDocuments<Document> {
  private readonly known = new Map<string, { characters: number; document: Document }>();
  private characters = 0;

  get(stamp: string): Document | undefined {
    return this.known.get(stamp)?.document;
  }

  keep(stamp: string, { length: characters }: string, parse: () => Document): Document {
    const known = this.get(stamp);
    if (known) return known;
    const document = parse();
    this.known.set(stamp, { characters, document });
    this.characters += characters;
    for (const [oldest, entry] of this.known) {
      if (this.characters <= MOST_CHARACTERS) break;
      this.characters -= entry.characters;
      this.known.delete(oldest);
    }
    return document;
  }
}
