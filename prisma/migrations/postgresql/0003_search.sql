-- Written by hand. The terms are split at spaces only, so that no locale or dictionary has a say.
CREATE INDEX "Entry_terms_idx" ON "Entry" USING gin (array_to_tsvector(string_to_array(terms, ' ')));
