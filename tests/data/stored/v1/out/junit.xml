<?xml version='1.0' encoding='utf-8'?>
<testsuites name="Lab 1" tests="15" failures="3" errors="0" skipped="8">
  <testsuite name="40101" tests="3" failures="0" errors="0" skipped="0">
    <testcase classname="40101" name="divisor" time="0.014" />
    <testcase classname="40101" name="total" time="0.010" />
    <testcase classname="40101" name="half" time="0.001" />
  </testsuite>
  <testsuite name="40102" tests="3" failures="2" errors="0" skipped="1">
    <testcase classname="40102" name="divisor" time="0.010">
      <failure type="WA" message="Wrong answer: 75 of 100">the checker rejects the answer</failure>
    </testcase>
    <testcase classname="40102" name="total" time="0.007">
      <failure type="WA" message="Wrong answer: 5 of 15">1 of 1 total is missing, such as 12000000000; 1 total should not be there</failure>
    </testcase>
    <testcase classname="40102" name="half" time="0.000">
      <skipped message="not submitted" />
    </testcase>
  </testsuite>
  <testsuite name="40103" tests="3" failures="1" errors="0" skipped="2">
    <testcase classname="40103" name="divisor" time="0.000">
      <skipped message="not submitted" />
    </testcase>
    <testcase classname="40103" name="total" time="0.000">
      <failure type="CE" message="Compile error: 0 of 15">File "total.py", line 1
    def total(rows, scale:
             ^
SyntaxError: '(' was never closed</failure>
    </testcase>
    <testcase classname="40103" name="half" time="0.000">
      <skipped message="not submitted" />
    </testcase>
  </testsuite>
  <testsuite name="40104" tests="3" failures="0" errors="0" skipped="2">
    <testcase classname="40104" name="divisor" time="0.012" />
    <testcase classname="40104" name="total" time="0.000">
      <skipped message="not submitted" />
    </testcase>
    <testcase classname="40104" name="half" time="0.000">
      <skipped message="not submitted" />
    </testcase>
  </testsuite>
  <testsuite name="40105" tests="3" failures="0" errors="0" skipped="3">
    <testcase classname="40105" name="divisor" time="0.000">
      <skipped message="not submitted" />
    </testcase>
    <testcase classname="40105" name="total" time="0.000">
      <skipped message="not submitted" />
    </testcase>
    <testcase classname="40105" name="half" time="0.000">
      <skipped message="not submitted" />
    </testcase>
  </testsuite>
</testsuites>