<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="102_2ecb.xml" doc_id="DOC102_2ecb">
<token t_id="1" sentence="0" number="0">A</token>
<token t_id="2" sentence="0" number="1">museum</token>
<token t_id="3" sentence="0" number="2">guard</token>
<token t_id="4" sentence="0" number="3">was</token>
<token t_id="5" sentence="0" number="4">arrested</token>
<token t_id="6" sentence="0" number="5">in</token>
<token t_id="7" sentence="0" number="6">Kelbrook</token>
<token t_id="8" sentence="0" number="7">on</token>
<token t_id="9" sentence="0" number="8">Monday</token>
<token t_id="10" sentence="0" number="9">,</token>
<token t_id="11" sentence="0" number="10">and</token>
<token t_id="12" sentence="0" number="11">detectives</token>
<token t_id="13" sentence="0" number="12">recovered</token>
<token t_id="14" sentence="0" number="13">a</token>
<token t_id="15" sentence="0" number="14">silver</token>
<token t_id="16" sentence="0" number="15">crown</token>
<token t_id="17" sentence="0" number="16">from</token>
<token t_id="18" sentence="0" number="17">his</token>
<token t_id="19" sentence="0" number="18">attic</token>
<token t_id="20" sentence="0" number="19">.</token>
<token t_id="21" sentence="1" number="0">The</token>
<token t_id="22" sentence="1" number="1">guard</token>
<token t_id="23" sentence="1" number="2">is</token>
<token t_id="24" sentence="1" number="3">suspected</token>
<token t_id="25" sentence="1" number="4">of</token>
<token t_id="26" sentence="1" number="5">stealing</token>
<token t_id="27" sentence="1" number="6">the</token>
<token t_id="28" sentence="1" number="7">crown</token>
<token t_id="29" sentence="1" number="8">from</token>
<token t_id="30" sentence="1" number="9">the</token>
<token t_id="31" sentence="1" number="10">Kelbrook</token>
<token t_id="32" sentence="1" number="11">Museum</token>
<token t_id="33" sentence="1" number="12">in</token>
<token t_id="34" sentence="1" number="13">March</token>
<token t_id="35" sentence="1" number="14">.</token>
<token t_id="36" sentence="2" number="0">A</token>
<token t_id="37" sentence="2" number="1">prosecutor</token>
<token t_id="38" sentence="2" number="2">said</token>
<token t_id="39" sentence="2" number="3">that</token>
<token t_id="40" sentence="2" number="4">the</token>
<token t_id="41" sentence="2" number="5">arrest</token>
<token t_id="42" sentence="2" number="6">followed</token>
<token t_id="43" sentence="2" number="7">an</token>
<token t_id="44" sentence="2" number="8">anonymous</token>
<token t_id="45" sentence="2" number="9">call</token>
<token t_id="46" sentence="2" number="10">.</token>
<Markables>
<HUMAN_PART_PER m_id="1">
  <token_anchor t_id="3"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="5"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="3">
  <token_anchor t_id="6"/>
  <token_anchor t_id="7"/>
</LOC_GEO>
<TIME_DATE m_id="4">
  <token_anchor t_id="8"/>
  <token_anchor t_id="9"/>
</TIME_DATE>
<HUMAN_PART_ORG m_id="5">
  <token_anchor t_id="12"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="6">
  <token_anchor t_id="13"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="7">
  <token_anchor t_id="16"/>
</NON_HUMAN_PART>
<LOC_FAC m_id="8">
  <token_anchor t_id="17"/>
  <token_anchor t_id="18"/>
  <token_anchor t_id="19"/>
</LOC_FAC>
<HUMAN_PART_PER m_id="9">
  <token_anchor t_id="22"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="10">
  <token_anchor t_id="24"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="11">
  <token_anchor t_id="26"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="12">
  <token_anchor t_id="28"/>
</NON_HUMAN_PART>
<LOC_FAC m_id="13">
  <token_anchor t_id="29"/>
  <token_anchor t_id="30"/>
  <token_anchor t_id="31"/>
  <token_anchor t_id="32"/>
</LOC_FAC>
<TIME_DATE m_id="14">
  <token_anchor t_id="33"/>
  <token_anchor t_id="34"/>
</TIME_DATE>
<HUMAN_PART_PER m_id="15">
  <token_anchor t_id="37"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="16">
  <token_anchor t_id="38"/>
</ACTION_REPORTING>
<ACTION_OCCURRENCE m_id="17">
  <token_anchor t_id="41"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="18">
  <token_anchor t_id="45"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="19" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_guard" instance_id="HUM1022013304533"/>
<ACTION_OCCURRENCE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_arrest" instance_id="ACT1021234471546"/>
<LOC_GEO m_id="21" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_town" instance_id="LOC1021404121157"/>
<TIME_DATE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_day" instance_id="TIM1021758766659"/>
<HUMAN_PART_ORG m_id="23" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_police" instance_id="HUM1022160124700"/>
<ACTION_OCCURRENCE m_id="24" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_recovery" instance_id="ACT1021442387623"/>
<NON_HUMAN_PART m_id="25" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_crown" instance_id="NON1022271951101"/>
<LOC_FAC m_id="26" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_attic" instance_id="LOC1021648573362"/>
<ACTION_OCCURRENCE m_id="27" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_theft" instance_id="ACT1023374553896"/>
<LOC_FAC m_id="28" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_museum" instance_id="LOC1020117177906"/>
<TIME_DATE m_id="29" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_march" instance_id="TIM1022848210094"/>
<HUMAN_PART_PER m_id="30" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_prosecutor" instance_id="HUM1022897054990"/>
<ACTION_REPORTING m_id="31" RELATED_TO="" TAG_DESCRIPTOR="kelbrook_statement" instance_id="ACT1021786226604"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1022013304533">
  <source m_id="1"/>
  <source m_id="9"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1021234471546">
  <source m_id="2"/>
  <source m_id="17"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="LOC1021404121157">
  <source m_id="3"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="TIM1021758766659">
  <source m_id="4"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="HUM1022160124700">
  <source m_id="5"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="ACT1021442387623">
  <source m_id="6"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="NON1022271951101">
  <source m_id="7"/>
  <source m_id="12"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="LOC1021648573362">
  <source m_id="8"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="ACT1023374553896">
  <source m_id="11"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="LOC1020117177906">
  <source m_id="13"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="TIM1022848210094">
  <source m_id="14"/>
  <target m_id="29"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="HUM1022897054990">
  <source m_id="15"/>
  <target m_id="30"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="13" note="ACT1021786226604">
  <source m_id="16"/>
  <target m_id="31"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
