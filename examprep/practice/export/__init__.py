"""Questions for other programs: Moodle's quizzes and Anki's decks."""
