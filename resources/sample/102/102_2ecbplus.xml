<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="102_2ecbplus.xml" doc_id="DOC102_2ecbplus">
<token t_id="1" sentence="0" number="0">Customs</token>
<token t_id="2" sentence="0" number="1">officers</token>
<token t_id="3" sentence="0" number="2">took</token>
<token t_id="4" sentence="0" number="3">a</token>
<token t_id="5" sentence="0" number="4">trawler</token>
<token t_id="6" sentence="0" number="5">captain</token>
<token t_id="7" sentence="0" number="6">into</token>
<token t_id="8" sentence="0" number="7">custody</token>
<token t_id="9" sentence="0" number="8">at</token>
<token t_id="10" sentence="0" number="9">Port</token>
<token t_id="11" sentence="0" number="10">Adair</token>
<token t_id="12" sentence="0" number="11">on</token>
<token t_id="13" sentence="0" number="12">Friday</token>
<token t_id="14" sentence="0" number="13">.</token>
<token t_id="15" sentence="1" number="0">They</token>
<token t_id="16" sentence="1" number="1">had</token>
<token t_id="17" sentence="1" number="2">raided</token>
<token t_id="18" sentence="1" number="3">the</token>
<token t_id="19" sentence="1" number="4">trawler</token>
<token t_id="20" sentence="1" number="5">and</token>
<token t_id="21" sentence="1" number="6">seized</token>
<token t_id="22" sentence="1" number="7">ninety</token>
<token t_id="23" sentence="1" number="8">rare</token>
<token t_id="24" sentence="1" number="9">parrots</token>
<token t_id="25" sentence="1" number="10">.</token>
<token t_id="26" sentence="2" number="0">The</token>
<token t_id="27" sentence="2" number="1">captain</token>
<token t_id="28" sentence="2" number="2">,</token>
<token t_id="29" sentence="2" number="3">who</token>
<token t_id="30" sentence="2" number="4">denies</token>
<token t_id="31" sentence="2" number="5">smuggling</token>
<token t_id="32" sentence="2" number="6">the</token>
<token t_id="33" sentence="2" number="7">parrots</token>
<token t_id="34" sentence="2" number="8">,</token>
<token t_id="35" sentence="2" number="9">will</token>
<token t_id="36" sentence="2" number="10">appear</token>
<token t_id="37" sentence="2" number="11">in</token>
<token t_id="38" sentence="2" number="12">court</token>
<token t_id="39" sentence="2" number="13">next</token>
<token t_id="40" sentence="2" number="14">week</token>
<token t_id="41" sentence="2" number="15">.</token>
<Markables>
<HUMAN_PART_PER m_id="1">
  <token_anchor t_id="2"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="3"/>
  <token_anchor t_id="7"/>
  <token_anchor t_id="8"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="3">
  <token_anchor t_id="6"/>
</HUMAN_PART_PER>
<LOC_GEO m_id="4">
  <token_anchor t_id="9"/>
  <token_anchor t_id="10"/>
  <token_anchor t_id="11"/>
</LOC_GEO>
<TIME_DATE m_id="5">
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
</TIME_DATE>
<HUMAN_PART_PER m_id="6">
  <token_anchor t_id="15"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="7">
  <token_anchor t_id="17"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="8">
  <token_anchor t_id="19"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="9">
  <token_anchor t_id="21"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="10">
  <token_anchor t_id="24"/>
</NON_HUMAN_PART>
<HUMAN_PART_PER m_id="11">
  <token_anchor t_id="27"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="12">
  <token_anchor t_id="30"/>
</ACTION_REPORTING>
<ACTION_OCCURRENCE m_id="13">
  <token_anchor t_id="31"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="14">
  <token_anchor t_id="33"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="15">
  <token_anchor t_id="36"/>
</ACTION_OCCURRENCE>
<LOC_FAC m_id="16">
  <token_anchor t_id="37"/>
  <token_anchor t_id="38"/>
</LOC_FAC>
<TIME_DATE m_id="17">
  <token_anchor t_id="39"/>
  <token_anchor t_id="40"/>
</TIME_DATE>
<HUMAN_PART_PER m_id="18" RELATED_TO="" TAG_DESCRIPTOR="port_adair_officers" instance_id="HUM1021007282394"/>
<ACTION_OCCURRENCE m_id="19" RELATED_TO="" TAG_DESCRIPTOR="port_adair_arrest" instance_id="ACT1020809453998"/>
<HUMAN_PART_PER m_id="20" RELATED_TO="" TAG_DESCRIPTOR="port_adair_captain" instance_id="HUM1020689966064"/>
<LOC_GEO m_id="21" RELATED_TO="" TAG_DESCRIPTOR="port_adair_town" instance_id="LOC1020804368196"/>
<TIME_DATE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="port_adair_day" instance_id="TIM1024104392845"/>
<ACTION_OCCURRENCE m_id="23" RELATED_TO="" TAG_DESCRIPTOR="port_adair_raid" instance_id="ACT1020881855315"/>
<NON_HUMAN_PART m_id="24" RELATED_TO="" TAG_DESCRIPTOR="port_adair_trawler_itself" instance_id="NON1020522615426"/>
<ACTION_OCCURRENCE m_id="25" RELATED_TO="" TAG_DESCRIPTOR="port_adair_seizure" instance_id="ACT1022106281558"/>
<NON_HUMAN_PART m_id="26" RELATED_TO="" TAG_DESCRIPTOR="port_adair_parrots" instance_id="NON1023058281680"/>
<ACTION_REPORTING m_id="27" RELATED_TO="" TAG_DESCRIPTOR="port_adair_denial" instance_id="ACT1023397347913"/>
<ACTION_OCCURRENCE m_id="28" RELATED_TO="" TAG_DESCRIPTOR="port_adair_smuggling" instance_id="ACT1022077993603"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1021007282394">
  <source m_id="1"/>
  <source m_id="6"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1020809453998">
  <source m_id="2"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="HUM1020689966064">
  <source m_id="3"/>
  <source m_id="11"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="LOC1020804368196">
  <source m_id="4"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="TIM1024104392845">
  <source m_id="5"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="ACT1020881855315">
  <source m_id="7"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="NON1020522615426">
  <source m_id="8"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1022106281558">
  <source m_id="9"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="NON1023058281680">
  <source m_id="10"/>
  <source m_id="14"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="ACT1023397347913">
  <source m_id="12"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="ACT1022077993603">
  <source m_id="13"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
