<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="101_2ecbplus.xml" doc_id="DOC101_2ecbplus">
<token t_id="1" sentence="0" number="0">Three</token>
<token t_id="2" sentence="0" number="1">hundred</token>
<token t_id="3" sentence="0" number="2">villagers</token>
<token t_id="4" sentence="0" number="3">were</token>
<token t_id="5" sentence="0" number="4">evacuated</token>
<token t_id="6" sentence="0" number="5">from</token>
<token t_id="7" sentence="0" number="6">Tessaly</token>
<token t_id="8" sentence="0" number="7">Ridge</token>
<token t_id="9" sentence="0" number="8">early</token>
<token t_id="10" sentence="0" number="9">Sunday</token>
<token t_id="11" sentence="0" number="10">after</token>
<token t_id="12" sentence="0" number="11">an</token>
<token t_id="13" sentence="0" number="12">earthquake</token>
<token t_id="14" sentence="0" number="13">damaged</token>
<token t_id="15" sentence="0" number="14">the</token>
<token t_id="16" sentence="0" number="15">Orrin</token>
<token t_id="17" sentence="0" number="16">Dam</token>
<token t_id="18" sentence="0" number="17">.</token>
<token t_id="19" sentence="1" number="0">The</token>
<token t_id="20" sentence="1" number="1">quake</token>
<token t_id="21" sentence="1" number="2">rattled</token>
<token t_id="22" sentence="1" number="3">Tessaly</token>
<token t_id="23" sentence="1" number="4">Ridge</token>
<token t_id="24" sentence="1" number="5">for</token>
<token t_id="25" sentence="1" number="6">ten</token>
<token t_id="26" sentence="1" number="7">seconds</token>
<token t_id="27" sentence="1" number="8">.</token>
<token t_id="28" sentence="2" number="0">The</token>
<token t_id="29" sentence="2" number="1">Orrin</token>
<token t_id="30" sentence="2" number="2">Water</token>
<token t_id="31" sentence="2" number="3">Board</token>
<token t_id="32" sentence="2" number="4">said</token>
<token t_id="33" sentence="2" number="5">that</token>
<token t_id="34" sentence="2" number="6">it</token>
<token t_id="35" sentence="2" number="7">would</token>
<token t_id="36" sentence="2" number="8">drain</token>
<token t_id="37" sentence="2" number="9">the</token>
<token t_id="38" sentence="2" number="10">reservoir</token>
<token t_id="39" sentence="2" number="11">,</token>
<token t_id="40" sentence="2" number="12">and</token>
<token t_id="41" sentence="2" number="13">that</token>
<token t_id="42" sentence="2" number="14">nobody</token>
<token t_id="43" sentence="2" number="15">was</token>
<token t_id="44" sentence="2" number="16">hurt</token>
<token t_id="45" sentence="2" number="17">.</token>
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
  <token_anchor t_id="8"/>
</LOC_GEO>
<TIME_DATE m_id="4">
  <token_anchor t_id="9"/>
  <token_anchor t_id="10"/>
</TIME_DATE>
<ACTION_OCCURRENCE m_id="5">
  <token_anchor t_id="13"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="6">
  <token_anchor t_id="14"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="7">
  <token_anchor t_id="16"/>
  <token_anchor t_id="17"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="20"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="9">
  <token_anchor t_id="21"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="10">
  <token_anchor t_id="22"/>
  <token_anchor t_id="23"/>
</LOC_GEO>
<TIME_DURATION m_id="11">
  <token_anchor t_id="24"/>
  <token_anchor t_id="25"/>
  <token_anchor t_id="26"/>
</TIME_DURATION>
<HUMAN_PART_ORG m_id="12">
  <token_anchor t_id="29"/>
  <token_anchor t_id="30"/>
  <token_anchor t_id="31"/>
</HUMAN_PART_ORG>
<ACTION_REPORTING m_id="13">
  <token_anchor t_id="32"/>
</ACTION_REPORTING>
<HUMAN_PART_ORG m_id="14">
  <token_anchor t_id="34"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="15">
  <token_anchor t_id="36"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="16">
  <token_anchor t_id="38"/>
</NON_HUMAN_PART>
<HUMAN_PART_PER m_id="17">
  <token_anchor t_id="42"/>
</HUMAN_PART_PER>
<NEG_ACTION_OCCURRENCE m_id="18">
  <token_anchor t_id="44"/>
</NEG_ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="19" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_villagers" instance_id="HUM1012091527141"/>
<ACTION_OCCURRENCE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_evacuation" instance_id="ACT1011931434342"/>
<LOC_GEO m_id="21" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_town" instance_id="LOC1011755322984"/>
<TIME_DATE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_day" instance_id="TIM1010400442211"/>
<ACTION_OCCURRENCE m_id="23" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_quake" instance_id="ACT1011044586534"/>
<ACTION_OCCURRENCE m_id="24" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_cracking" instance_id="ACT1014259881377"/>
<NON_HUMAN_PART m_id="25" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_dam" instance_id="NON1010218404638"/>
<ACTION_OCCURRENCE m_id="26" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_shaking" instance_id="ACT1012953626762"/>
<HUMAN_PART_ORG m_id="27" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_board" instance_id="HUM1013399541505"/>
<ACTION_REPORTING m_id="28" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_statement" instance_id="ACT1013187615036"/>
<NEG_ACTION_OCCURRENCE m_id="29" RELATED_TO="" TAG_DESCRIPTOR="tessaly_ridge_no_injuries" instance_id="NEG1011645894257"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1012091527141">
  <source m_id="1"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1011931434342">
  <source m_id="2"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="LOC1011755322984">
  <source m_id="3"/>
  <source m_id="10"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="TIM1010400442211">
  <source m_id="4"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="ACT1011044586534">
  <source m_id="5"/>
  <source m_id="8"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="ACT1014259881377">
  <source m_id="6"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="NON1010218404638">
  <source m_id="7"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1012953626762">
  <source m_id="9"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="HUM1013399541505">
  <source m_id="12"/>
  <source m_id="14"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="ACT1013187615036">
  <source m_id="13"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="NEG1011645894257">
  <source m_id="18"/>
  <target m_id="29"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
