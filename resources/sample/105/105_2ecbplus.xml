<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="105_2ecbplus.xml" doc_id="DOC105_2ecbplus">
<token t_id="1" sentence="0" number="0">Fog</token>
<token t_id="2" sentence="0" number="1">held</token>
<token t_id="3" sentence="0" number="2">the</token>
<token t_id="4" sentence="0" number="3">Amber</token>
<token t_id="5" sentence="0" number="4">Oar</token>
<token t_id="6" sentence="0" number="5">race</token>
<token t_id="7" sentence="0" number="6">up</token>
<token t_id="8" sentence="0" number="7">for</token>
<token t_id="9" sentence="0" number="8">two</token>
<token t_id="10" sentence="0" number="9">hours</token>
<token t_id="11" sentence="0" number="10">on</token>
<token t_id="12" sentence="0" number="11">Lake</token>
<token t_id="13" sentence="0" number="12">Issel</token>
<token t_id="14" sentence="0" number="13">on</token>
<token t_id="15" sentence="0" number="14">Saturday</token>
<token t_id="16" sentence="0" number="15">.</token>
<token t_id="17" sentence="1" number="0">The</token>
<token t_id="18" sentence="1" number="1">Lindqvay</token>
<token t_id="19" sentence="1" number="2">Rowing</token>
<token t_id="20" sentence="1" number="3">Club</token>
<token t_id="21" sentence="1" number="4">passed</token>
<token t_id="22" sentence="1" number="5">Norcastle</token>
<token t_id="23" sentence="1" number="6">College</token>
<token t_id="24" sentence="1" number="7">near</token>
<token t_id="25" sentence="1" number="8">the</token>
<token t_id="26" sentence="1" number="9">finish</token>
<token t_id="27" sentence="1" number="10">to</token>
<token t_id="28" sentence="1" number="11">win</token>
<token t_id="29" sentence="1" number="12">the</token>
<token t_id="30" sentence="1" number="13">Amber</token>
<token t_id="31" sentence="1" number="14">Oar</token>
<token t_id="32" sentence="1" number="15">.</token>
<token t_id="33" sentence="2" number="0">The</token>
<token t_id="34" sentence="2" number="1">Lindqvay</token>
<token t_id="35" sentence="2" number="2">crew</token>
<token t_id="36" sentence="2" number="3">also</token>
<token t_id="37" sentence="2" number="4">broke</token>
<token t_id="38" sentence="2" number="5">the</token>
<token t_id="39" sentence="2" number="6">course</token>
<token t_id="40" sentence="2" number="7">record</token>
<token t_id="41" sentence="2" number="8">,</token>
<token t_id="42" sentence="2" number="9">the</token>
<token t_id="43" sentence="2" number="10">umpire</token>
<token t_id="44" sentence="2" number="11">said</token>
<token t_id="45" sentence="2" number="12">.</token>
<Markables>
<NON_HUMAN_PART m_id="1">
  <token_anchor t_id="1"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="2"/>
  <token_anchor t_id="7"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="3">
  <token_anchor t_id="6"/>
</ACTION_OCCURRENCE>
<TIME_DURATION m_id="4">
  <token_anchor t_id="8"/>
  <token_anchor t_id="9"/>
  <token_anchor t_id="10"/>
</TIME_DURATION>
<LOC_GEO m_id="5">
  <token_anchor t_id="11"/>
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
</LOC_GEO>
<TIME_DATE m_id="6">
  <token_anchor t_id="14"/>
  <token_anchor t_id="15"/>
</TIME_DATE>
<HUMAN_PART_ORG m_id="7">
  <token_anchor t_id="18"/>
  <token_anchor t_id="19"/>
  <token_anchor t_id="20"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="21"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="9">
  <token_anchor t_id="22"/>
  <token_anchor t_id="23"/>
</HUMAN_PART_ORG>
<LOC_GEO m_id="10">
  <token_anchor t_id="24"/>
  <token_anchor t_id="25"/>
  <token_anchor t_id="26"/>
</LOC_GEO>
<ACTION_OCCURRENCE m_id="11">
  <token_anchor t_id="28"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="12">
  <token_anchor t_id="30"/>
  <token_anchor t_id="31"/>
</NON_HUMAN_PART>
<HUMAN_PART_ORG m_id="13">
  <token_anchor t_id="35"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="14">
  <token_anchor t_id="37"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="15">
  <token_anchor t_id="40"/>
</NON_HUMAN_PART>
<HUMAN_PART_PER m_id="16">
  <token_anchor t_id="43"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="17">
  <token_anchor t_id="44"/>
</ACTION_REPORTING>
<NON_HUMAN_PART m_id="18" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_fog" instance_id="NON1052220088951"/>
<ACTION_OCCURRENCE m_id="19" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_delay" instance_id="ACT1050215697877"/>
<ACTION_OCCURRENCE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_race" instance_id="ACT1052427905501"/>
<TIME_DURATION m_id="21" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_hours" instance_id="TIM1050878408899"/>
<LOC_GEO m_id="22" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_lake" instance_id="LOC1053903410041"/>
<TIME_DATE m_id="23" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_day" instance_id="TIM1053814398708"/>
<HUMAN_PART_ORG m_id="24" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_winner" instance_id="HUM1052636926288"/>
<ACTION_OCCURRENCE m_id="25" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_overtaking" instance_id="ACT1054090749497"/>
<HUMAN_PART_ORG m_id="26" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_loser" instance_id="HUM1053083999921"/>
<LOC_GEO m_id="27" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_finish" instance_id="LOC1052970863174"/>
<ACTION_OCCURRENCE m_id="28" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_win" instance_id="ACT1053056666642"/>
<NON_HUMAN_PART m_id="29" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_trophy" instance_id="NON1052163267511"/>
<ACTION_OCCURRENCE m_id="30" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_record" instance_id="ACT1050183415503"/>
<NON_HUMAN_PART m_id="31" RELATED_TO="" TAG_DESCRIPTOR="lindqvay_course_record" instance_id="NON1050997014503"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="NON1052220088951">
  <source m_id="1"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1050215697877">
  <source m_id="2"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="ACT1052427905501">
  <source m_id="3"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="TIM1050878408899">
  <source m_id="4"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="LOC1053903410041">
  <source m_id="5"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="TIM1053814398708">
  <source m_id="6"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="HUM1052636926288">
  <source m_id="7"/>
  <source m_id="13"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1054090749497">
  <source m_id="8"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="HUM1053083999921">
  <source m_id="9"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="LOC1052970863174">
  <source m_id="10"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="ACT1053056666642">
  <source m_id="11"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="NON1052163267511">
  <source m_id="12"/>
  <target m_id="29"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="13" note="ACT1050183415503">
  <source m_id="14"/>
  <target m_id="30"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="14" note="NON1050997014503">
  <source m_id="15"/>
  <target m_id="31"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
