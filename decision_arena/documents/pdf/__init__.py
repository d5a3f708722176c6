"""PDF files, from glyphs and drawn lines to paragraphs and tables."""
