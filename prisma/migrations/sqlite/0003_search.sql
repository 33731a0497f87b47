-- Written by hand. A migration that rebuilds "Entry" must make these triggers again and rebuild "EntrySearch".
CREATE VIRTUAL TABLE "EntrySearch" USING fts5(
    terms, content = 'Entry', detail = none, columnsize = 0, tokenize = "ascii tokenchars '+#'"
);

CREATE TRIGGER "Entry_inserted" AFTER INSERT ON "Entry" BEGIN
    INSERT INTO "EntrySearch" (rowid, terms) VALUES (new.rowid, new.terms);
END;

CREATE TRIGGER "Entry_deleted" AFTER DELETE ON "Entry" BEGIN
    INSERT INTO "EntrySearch" ("EntrySearch", rowid, terms) VALUES ('delete', old.rowid, old.terms);
END;

CREATE TRIGGER "Entry_updated" AFTER UPDATE OF terms ON "Entry" WHEN old.terms <> new.terms BEGIN
    INSERT INTO "EntrySearch" ("EntrySearch", rowid, terms) VALUES ('delete', old.rowid, old.terms);
    INSERT INTO "EntrySearch" (rowid, terms) VALUES (new.rowid, new.terms);
END;
