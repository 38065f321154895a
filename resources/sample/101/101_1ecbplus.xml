<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="101_1ecbplus.xml" doc_id="DOC101_1ecbplus">
<token t_id="1" sentence="0" number="0">A</token>
<token t_id="2" sentence="0" number="1">mild</token>
<token t_id="3" sentence="0" number="2">earthquake</token>
<token t_id="4" sentence="0" number="3">shook</token>
<token t_id="5" sentence="0" number="4">Tessaly</token>
<token t_id="6" sentence="0" number="5">Ridge</token>
<token t_id="7" sentence="0" number="6">early</token>
<token t_id="8" sentence="0" number="7">Sunday</token>
<token t_id="9" sentence="0" number="8">and</token>
<token t_id="10" sentence="0" number="9">cracked</token>
<token t_id="11" sentence="0" number="10">the</token>
<token t_id="12" sentence="0" number="11">Orrin</token>
<token t_id="13" sentence="0" number="12">Dam</token>
<token t_id="14" sentence="0" number="13">.</token>
<token t_id="15" sentence="1" number="0">Police</token>
<token t_id="16" sentence="1" number="1">evacuated</token>
<token t_id="17" sentence="1" number="2">three</token>
<token t_id="18" sentence="1" number="3">hundred</token>
<token t_id="19" sentence="1" number="4">villagers</token>
<token t_id="20" sentence="1" number="5">from</token>
<token t_id="21" sentence="1" number="6">Tessaly</token>
<token t_id="22" sentence="1" number="7">Ridge</token>
<token t_id="23" sentence="1" number="8">after</token>
<token t_id="24" sentence="1" number="9">the</token>
<token t_id="25" sentence="1" number="10">earthquake</token>
<token t_id="26" sentence="1" number="11">.</token>
<token t_id="27" sentence="2" number="0">Nobody</token>
<token t_id="28" sentence="2" number="1">was</token>
<token t_id="29" sentence="2" number="2">hurt</token>
<token t_id="30" sentence="2" number="3">,</token>
<token t_id="31" sentence="2" number="4">the</token>
<token t_id="32" sentence="2" number="5">Orrin</token>
<token t_id="33" sentence="2" number="6">Water</token>
<token t_id="34" sentence="2" number="7">Board</token>
<token t_id="35" sentence="2" number="8">said</token>
<token t_id="36" sentence="2" number="9">.</token>
<Markables>
<ACTION_OCCURRENCE m_id="1">
  <token_anchor t_id="3"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="4"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="3">
  <token_anchor t_id="5"/>
  <token_anchor t_id="6"/>
</LOC_GEO>
<TIME_DATE m_id="4">
  <token_anchor t_id="7"/>
  <token_anchor t_id="8"/>
</TIME_DATE>
<ACTION_OCCURRENCE m_id="5">
  <token_anchor t_id="10"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="6">
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
</NON_HUMAN_PART>
<HUMAN_PART_ORG m_id="7">
  <token_anchor t_id="15"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="16"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="9">
  <token_anchor t_id="19"/>
</HUMAN_PART_PER>
<LOC_GEO m_id="10">
  <token_anchor t_id="20"/>
  <token_anchor t_id="21"/>
  <token_anchor t_id="22"/>
</LOC_GEO>
<ACTION_OCCURRENCE m_id="11">
  <token_anchor t_id="25"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="12">
  <token_anchor t_id="27"/>
</HUMAN_PART_PER>
<NEG_ACTION_OCCURRENCE m_id="13">
  <token_anchor t_id="29"/>
</NEG_ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="14">
  <token_anchor t_id="32"/>
  <token_anchor t_id="33"/>
  <token_anchor t_id="34"/>
</HUMAN_PART_ORG>
<ACTION_REPORTING m_id="15">
  <token_anchor t_id="35"/>
</ACTION_REPORTING>
<ACTION_OCCURRENCE m_id="16" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_quake" instance_id="ACT1011044586534"/>
<ACTION_OCCURRENCE m_id="17" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_shaking" instance_id="ACT1012953626762"/>
<LOC_GEO m_id="18" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_town" instance_id="LOC1011755322984"/>
<TIME_DATE m_id="19" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_day" instance_id="TIM1010400442211"/>
<ACTION_OCCURRENCE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_cracking" instance_id="ACT1014259881377"/>
<NON_HUMAN_PART m_id="21" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_dam" instance_id="NON1010218404638"/>
<HUMAN_PART_ORG m_id="22" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_police" instance_id="HUM1012068925236"/>
<ACTION_OCCURRENCE m_id="23" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_evacuation" instance_id="ACT1011931434342"/>
<HUMAN_PART_PER m_id="24" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_villagers" instance_id="HUM1012091527141"/>
<NEG_ACTION_OCCURRENCE m_id="25" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_no_injuries" instance_id="NEG1011645894257"/>
<HUMAN_PART_ORG m_id="26" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_board" instance_id="HUM1013399541505"/>
<ACTION_REPORTING m_id="27" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_statement" instance_id="ACT1013187615036"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="ACT1011044586534">
  <source m_id="1"/>
  <source m_id="11"/>
  <target m_id="16"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1012953626762">
  <source m_id="2"/>
  <target m_id="17"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="LOC1011755322984">
  <source m_id="3"/>
  <source m_id="10"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="TIM1010400442211">
  <source m_id="4"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="ACT1014259881377">
  <source m_id="5"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="NON1010218404638">
  <source m_id="6"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="HUM1012068925236">
  <source m_id="7"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1011931434342">
  <source m_id="8"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="HUM1012091527141">
  <source m_id="9"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="NEG1011645894257">
  <source m_id="13"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="HUM1013399541505">
  <source m_id="14"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="ACT1013187615036">
  <source m_id="15"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
