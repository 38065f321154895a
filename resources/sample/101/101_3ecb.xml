<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="101_3ecb.xml" doc_id="DOC101_3ecb">
<token t_id="1" sentence="0" number="0">The</token>
<token t_id="2" sentence="0" number="1">mayor</token>
<token t_id="3" sentence="0" number="2">of</token>
<token t_id="4" sentence="0" number="3">Varnholm</token>
<token t_id="5" sentence="0" number="4">appealed</token>
<token t_id="6" sentence="0" number="5">for</token>
<token t_id="7" sentence="0" number="6">tents</token>
<token t_id="8" sentence="0" number="7">after</token>
<token t_id="9" sentence="0" number="8">an</token>
<token t_id="10" sentence="0" number="9">earthquake</token>
<token t_id="11" sentence="0" number="10">struck</token>
<token t_id="12" sentence="0" number="11">the</token>
<token t_id="13" sentence="0" number="12">port</token>
<token t_id="14" sentence="0" number="13">on</token>
<token t_id="15" sentence="0" number="14">Tuesday</token>
<token t_id="16" sentence="0" number="15">.</token>
<token t_id="17" sentence="1" number="0">The</token>
<token t_id="18" sentence="1" number="1">quake</token>
<token t_id="19" sentence="1" number="2">killed</token>
<token t_id="20" sentence="1" number="3">twelve</token>
<token t_id="21" sentence="1" number="4">people</token>
<token t_id="22" sentence="1" number="5">and</token>
<token t_id="23" sentence="1" number="6">destroyed</token>
<token t_id="24" sentence="1" number="7">dozens</token>
<token t_id="25" sentence="1" number="8">of</token>
<token t_id="26" sentence="1" number="9">houses</token>
<token t_id="27" sentence="1" number="10">in</token>
<token t_id="28" sentence="1" number="11">Varnholm</token>
<token t_id="29" sentence="1" number="12">.</token>
<token t_id="30" sentence="2" number="0">The</token>
<token t_id="31" sentence="2" number="1">harbour</token>
<token t_id="32" sentence="2" number="2">bridge</token>
<token t_id="33" sentence="2" number="3">was</token>
<token t_id="34" sentence="2" number="4">closed</token>
<token t_id="35" sentence="2" number="5">,</token>
<token t_id="36" sentence="2" number="6">and</token>
<token t_id="37" sentence="2" number="7">rescuers</token>
<token t_id="38" sentence="2" number="8">were</token>
<token t_id="39" sentence="2" number="9">still</token>
<token t_id="40" sentence="2" number="10">digging</token>
<token t_id="41" sentence="2" number="11">through</token>
<token t_id="42" sentence="2" number="12">the</token>
<token t_id="43" sentence="2" number="13">rubble</token>
<token t_id="44" sentence="2" number="14">at</token>
<token t_id="45" sentence="2" number="15">dawn</token>
<token t_id="46" sentence="2" number="16">.</token>
<Markables>
<HUMAN_PART_PER m_id="1">
  <token_anchor t_id="2"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="2">
  <token_anchor t_id="5"/>
</ACTION_REPORTING>
<NON_HUMAN_PART m_id="3">
  <token_anchor t_id="7"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="4">
  <token_anchor t_id="10"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="5">
  <token_anchor t_id="11"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="6">
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
</LOC_GEO>
<TIME_DATE m_id="7">
  <token_anchor t_id="14"/>
  <token_anchor t_id="15"/>
</TIME_DATE>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="18"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="9">
  <token_anchor t_id="19"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="10">
  <token_anchor t_id="21"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="11">
  <token_anchor t_id="23"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="12">
  <token_anchor t_id="26"/>
</NON_HUMAN_PART>
<LOC_GEO m_id="13">
  <token_anchor t_id="27"/>
  <token_anchor t_id="28"/>
</LOC_GEO>
<NON_HUMAN_PART m_id="14">
  <token_anchor t_id="31"/>
  <token_anchor t_id="32"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="15">
  <token_anchor t_id="34"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="16">
  <token_anchor t_id="37"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="17">
  <token_anchor t_id="40"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="18">
  <token_anchor t_id="43"/>
</NON_HUMAN_PART>
<TIME_OF_THE_DAY m_id="19">
  <token_anchor t_id="44"/>
  <token_anchor t_id="45"/>
</TIME_OF_THE_DAY>
<HUMAN_PART_PER m_id="20" RELATED_TO="" TAG_DESCRIPTOR="varnholm_mayor" instance_id="HUM1011015588558"/>
<ACTION_OCCURRENCE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="varnholm_quake" instance_id="ACT1013010047630"/>
<ACTION_OCCURRENCE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="varnholm_strike" instance_id="ACT1011248474361"/>
<LOC_GEO m_id="23" RELATED_TO="" TAG_DESCRIPTOR="varnholm_town" instance_id="LOC1011243826039"/>
<TIME_DATE m_id="24" RELATED_TO="" TAG_DESCRIPTOR="varnholm_day" instance_id="TIM1012526406101"/>
<ACTION_OCCURRENCE m_id="25" RELATED_TO="" TAG_DESCRIPTOR="varnholm_deaths" instance_id="ACT1012157090344"/>
<HUMAN_PART_PER m_id="26" RELATED_TO="" TAG_DESCRIPTOR="varnholm_dead" instance_id="HUM1013957377527"/>
<ACTION_OCCURRENCE m_id="27" RELATED_TO="" TAG_DESCRIPTOR="varnholm_destruction" instance_id="ACT1013368772305"/>
<NON_HUMAN_PART m_id="28" RELATED_TO="" TAG_DESCRIPTOR="varnholm_houses" instance_id="NON1013531269874"/>
<NON_HUMAN_PART m_id="29" RELATED_TO="" TAG_DESCRIPTOR="varnholm_bridge" instance_id="NON1010785718438"/>
<ACTION_OCCURRENCE m_id="30" RELATED_TO="" TAG_DESCRIPTOR="varnholm_closure" instance_id="ACT1010390441162"/>
<HUMAN_PART_PER m_id="31" RELATED_TO="" TAG_DESCRIPTOR="varnholm_rescuers" instance_id="HUM1011296019818"/>
<ACTION_OCCURRENCE m_id="32" RELATED_TO="" TAG_DESCRIPTOR="varnholm_search" instance_id="ACT1014083009694"/>
<NON_HUMAN_PART m_id="33" RELATED_TO="" TAG_DESCRIPTOR="varnholm_rubble" instance_id="NON1012942034005"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1011015588558">
  <source m_id="1"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1013010047630">
  <source m_id="4"/>
  <source m_id="8"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="ACT1011248474361">
  <source m_id="5"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="LOC1011243826039">
  <source m_id="6"/>
  <source m_id="13"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="TIM1012526406101">
  <source m_id="7"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="ACT1012157090344">
  <source m_id="9"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="HUM1013957377527">
  <source m_id="10"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1013368772305">
  <source m_id="11"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="NON1013531269874">
  <source m_id="12"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="NON1010785718438">
  <source m_id="14"/>
  <target m_id="29"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="ACT1010390441162">
  <source m_id="15"/>
  <target m_id="30"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="HUM1011296019818">
  <source m_id="16"/>
  <target m_id="31"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="13" note="ACT1014083009694">
  <source m_id="17"/>
  <target m_id="32"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="14" note="NON1012942034005">
  <source m_id="18"/>
  <target m_id="33"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
