<nta>
<!-- A rate of 0, an uncontrollable edge and a chart restrict no symbolic run.
expect satisfied in 1: E<> P.gone && x == 0
expect satisfied in 1: E<> P.gone && x > 1000
expect satisfied in 0: E<> P.here && x > 1000
expect satisfied: A[] P.here imply not deadlock
expect unknown: sat: Scenario
expect unknown: control: A[] P.here
-->
<declaration>clock x;</declaration>
<template>
  <name>P</name>
  <location id="a"><name>here</name><label kind="exponentialrate">0</label></location>
  <location id="b"><name>gone</name></location>
  <init ref="a"/>
  <transition controllable="false"><source ref="a"/><target ref="b"/></transition>
</template>
<lsc><name>Chart</name><type>Universal</type><mode>Invariant</mode></lsc>
<system>Scenario = Chart(); system P;</system>
</nta>
