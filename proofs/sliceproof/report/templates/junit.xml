<?xml version="1.0" encoding="UTF-8"?>
{% macro totals(cases) -%}
tests="{{ cases|length }}"
{%- for attribute, kind in [("failures", "failure"), ("errors", "error"), ("skipped", "skipped")] %} {{ attribute }}="{{ cases|selectattr("kind", "eq", kind)|list|length }}"
{%- endfor %} time="{{ "%.3f"|format(cases|sum("outcome.result.seconds")) }}"
{%- endmacro %}
<testsuites name="sliceproof" {{ totals(everything) }}>
{% for file, cases in suites.items() %}
  <testsuite name="{{ file }}" {{ totals(cases) }}>
  {% for case in cases %}
    {% set result = case.outcome.result %}
    <testcase classname="{{ file }}" name="{{ case.name }}" file="{{ file }}" line="{{ result.line }}" time="{{ "%.3f"|format(result.seconds) }}">
    {% if case.kind == "passed" %}
      <system-out>{{ case.text }}</system-out>
    {% else %}
      <{{ case.kind }} type="{{ result.verdict }}" message="{{ result.verdict }}: {{ result.reason }}">{{ case.text }}</{{ case.kind }}>
    {% endif %}
    </testcase>
  {% endfor %}
  </testsuite>
{% endfor %}
</testsuites>
