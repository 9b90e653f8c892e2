<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="seedjudge">
{% for suite in suites %}
  <testsuite name="{{ suite.name }}" tests="{{ suite.tests|length }}"
    {%- for count, element in [("failures", "failure"), ("errors", "error"), ("skipped", "skipped")] %}
 {{ count }}="{{ suite.tests|selectattr("element", "eq", element)|list|length }}"
    {%- endfor %}>
    <properties>
      {% if suite.score is not none %}
      <property name="score" value="{{ suite.score|points }}"/>
      {% endif %}
      <property name="max_score" value="{{ suite.max_score|points }}"/>
      {% if warning %}
      <property name="warning" value="{{ warning }}"/>
      {% endif %}
    </properties>
    {% for test in suite.tests %}
    <testcase classname="{{ suite.name }}" name="{{ test.name }}"{% if test.seconds %} time="{{ test.seconds }}"{% endif %}>
      {% if test.element == "skipped" %}
      <skipped message="{{ test.message }}"/>
      {% elif test.element %}
      <{{ test.element }} type="{{ test.verdict }}" message="{{ test.message }}">{{ test.text }}</{{ test.element }}>
      {% endif %}
    </testcase>
    {% endfor %}
    <system-out>{{ suite.overview }}</system-out>
  </testsuite>
{% endfor %}
</testsuites>
