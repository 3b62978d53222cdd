<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for path, clozes in categories.items() %}
  <question type="category">
    <category><text>$course$/top/{{ path }}</text></category>
  </question>
  {% for cloze in clozes %}
  <question type="cloze">
    <name><text>{{ cloze.name }}</text></name>
    <questiontext format="html"><text>{{ cloze.text }}</text></questiontext>
    <generalfeedback format="html"><text>{{ cloze.solution }}</text></generalfeedback>
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
  </question>
  {% endfor %}
{% endfor %}
</quiz>
